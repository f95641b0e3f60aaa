-- The LÖVE peer. Usage: love GAME INPUT_FOLDER PICTURE
-- Prints each measured frame's milliseconds on a line, and saves the last frame.
local input = require("input")

local function save(canvas, path)
    local file = assert(io.open(path, "wb"))
    assert(file:write(canvas:newImageData():encode("png"):getString()))
    assert(file:close())
end

function love.run()
    local job = input.job
    -- Each scene's module sets it up, and returns a function that makes one step and draws it.
    local step_and_draw = require(job.scene)(job.options, input.texture())
    local canvas = love.graphics.newCanvas(job.screen[1], job.screen[2], { format = "rgba8", dpiscale = 1 })

    for tick = 1, job.warmup + job.frames do
        local start = love.timer.getTime()
        love.graphics.setCanvas(canvas)
        love.graphics.clear(0, 0, 0, 1)
        step_and_draw(tick)
        love.graphics.setCanvas()
        -- LÖVE has no glFinish, but reading a pixel waits for the frame too.
        canvas:newImageData(1, 1, 0, 0, 1, 1)
        if tick > job.warmup then
            print(1000 * (love.timer.getTime() - start))
        end
        love.event.pump()
        love.graphics.present()
    end

    save(canvas, love.arg.parseGameArguments(arg)[2])
    return function()
        return 0
    end
end
