-- `tiles`: a static SpriteBatch for each chunk on screen, filled again only when it changes.
local ffi = require("ffi")
local input = require("input")

ffi.cdef("typedef struct { int32_t layer, x, y, column; } Edit;")

local EMPTY = 0

return function(options, sheet)
    local TILE, CHUNK = options.tile, options.chunk
    local width, height = unpack(options.map_size)
    local screen_width, screen_height = unpack(input.job.screen)
    local columns, edits = input.array("columns", "uint8_t"), input.array("edits", "Edit")
    local quad = love.graphics.newQuad(0, 0, TILE, TILE, sheet:getDimensions())

    -- A layer's `chunks` are those that were drawn in the frame before.
    local layers = options.layers
    for number, layer in ipairs(layers) do
        layer.first_cell, layer.chunks = (number - 1) * width * height, {}
    end

    local function index_of(layer, x, y)
        return layer.first_cell + y % height * width + x % width
    end

    local function apply(edit)
        local layer = layers[edit.layer + 1]
        columns[index_of(layer, edit.x, edit.y)] = edit.column
        for _, chunk in pairs(layer.chunks) do
            if (edit.x - chunk.x) % width < CHUNK and (edit.y - chunk.y) % height < CHUNK then
                chunk.edited = true
            end
        end
    end

    local function fill(chunk, layer, row)
        chunk.batch:clear()
        for y = 0, CHUNK - 1 do
            for x = 0, CHUNK - 1 do
                local column = columns[index_of(layer, chunk.x + x, chunk.y + y)]
                if column ~= EMPTY then
                    quad:setViewport(column * TILE, row * TILE, TILE, TILE)
                    chunk.batch:add(quad, x * TILE, y * TILE)
                end
            end
        end
        chunk.row, chunk.edited = row, false
    end

    -- The limits of a loop over the first cells of the chunks on screen, along one axis.
    local function chunk_starts(first_pixel, pixels)
        return math.floor(first_pixel / (CHUNK * TILE)) * CHUNK, (first_pixel + pixels - 1) / TILE
    end

    local function draw(layer, row, left, top)
        love.graphics.setBlendMode(layer.opaque and "replace" or "alpha")
        local first_x, last_x = chunk_starts(left, screen_width)
        local first_y, last_y = chunk_starts(top, screen_height)
        local drawn = {}
        for y = first_y, last_y, CHUNK do
            for x = first_x, last_x, CHUNK do
                local key = x .. "," .. y
                local chunk = layer.chunks[key]
                    or { x = x, y = y, batch = love.graphics.newSpriteBatch(sheet, CHUNK * CHUNK, "static") }
                if chunk.edited or chunk.row ~= row then
                    fill(chunk, layer, row)
                end
                love.graphics.draw(chunk.batch, x * TILE - left, y * TILE - top)
                drawn[key] = chunk
            end
        end
        layer.chunks = drawn
    end

    return function(tick)
        for index = (tick - 1) * options.edits_per_tick, tick * options.edits_per_tick - 1 do
            apply(edits[index])
        end
        local left = tick * options.pixels_per_tick[1] - screen_width / 2
        local top = tick * options.pixels_per_tick[2] - screen_height / 2
        local animation_frame = math.floor(tick / options.ticks_per_animation_frame)
        for _, layer in ipairs(layers) do
            draw(layer, layer.first_row + animation_frame % layer.animation_frames, left, top)
        end
    end
end
