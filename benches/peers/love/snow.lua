-- `snow`, in one SpriteBatch. A ParticleSystem cannot wrap its particles round the screen.
local ffi = require("ffi")
local job = require("input").job

local function between(range)
    return range[1] + (range[2] - range[1]) * love.math.random()
end

return function(options, texture)
    love.math.setRandomSeed(0)
    local count, seconds, width, height = options.flakes, job.step_seconds, unpack(job.screen)
    local flakes = ffi.new("struct { float x, y, right, down; }[?]", count)
    for index = 0, count - 1 do
        local flake = flakes[index]
        flake.x, flake.y = between({ 0, width }), between({ 0, height })
        flake.right, flake.down = between(options.speed_right), between(options.speed_down)
    end
    local batch = love.graphics.newSpriteBatch(texture, count, "stream")
    -- Scaling the whole batch saves passing a scale and an origin with every flake.
    local scale, middle = options.quad_size / texture:getWidth(), texture:getWidth() / 2

    return function()
        -- Apart from the calls into LÖVE, which LuaJIT cannot compile.
        for index = 0, count - 1 do
            local flake = flakes[index]
            flake.x = (flake.x + flake.right * seconds) % width
            flake.y = (flake.y + flake.down * seconds) % height
        end
        batch:clear()
        for index = 0, count - 1 do
            batch:add(flakes[index].x / scale, flakes[index].y / scale)
        end
        love.graphics.draw(batch, 0, 0, 0, scale, scale, middle, middle)
    end
end
