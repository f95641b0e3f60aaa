-- `sprites`, in one SpriteBatch that is filled anew in every frame.
local ffi = require("ffi")
local input = require("input")
local sorter = require("sorter")

ffi.cdef("typedef struct { float x, y, right, down, angle, spin; } Mover;")

local function bounce(position, velocity, min, max)
    local next = position + velocity
    local clamped = math.min(math.max(next, min), max)
    return clamped, clamped == next and velocity or -velocity
end

return function(options, texture)
    local count, min, max = options.sprites, unpack(options.field)
    local movers = input.array("movers", "Mover")
    local order_by_y = options.sorted and sorter(movers, count, input.job.screen[2])
    local batch = love.graphics.newSpriteBatch(texture, count, "stream")
    local middle_x, middle_y = texture:getWidth() / 2, texture:getHeight() / 2
    love.graphics.setColor(1, 1, 1, options.alpha)

    return function()
        for index = 0, count - 1 do
            local mover = movers[index]
            mover.x, mover.right = bounce(mover.x, mover.right, min[1], max[1])
            mover.y, mover.down = bounce(mover.y, mover.down, min[2], max[2])
            mover.angle = mover.angle + mover.spin
        end
        local order = order_by_y and order_by_y()
        batch:clear()
        for place = 0, count - 1 do
            local mover = movers[order and order[place] or place]
            batch:add(mover.x, mover.y, mover.angle, 1, 1, middle_x, middle_y)
        end
        love.graphics.draw(batch)
    end
end
