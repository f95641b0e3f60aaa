-- `effects`: a ParticleSystem for each emitter.
local job = require("input").job

local function new_system(options, texture, emitter)
    local emitters = #options.emitters
    local system = love.graphics.newParticleSystem(texture, math.ceil(options.capacity / emitters))
    system:setPosition(unpack(emitter))
    system:setEmissionRate(options.births_per_second / emitters)
    system:setParticleLifetime(options.life_seconds)
    system:setSpread(2 * math.pi)
    system:setSpeed(unpack(options.speed))
    system:setLinearAcceleration(0, options.gravity)
    system:setSizes(options.size / texture:getWidth())
    system:setColors(unpack(options.colors))
    for _ = 1, options.prewarm_ticks do
        system:update(job.step_seconds)
    end
    return system
end

return function(options, texture)
    local systems = {}
    for number, emitter in ipairs(options.emitters) do
        systems[number] = new_system(options, texture, emitter)
    end
    love.graphics.setBlendMode("add")

    return function()
        for _, system in ipairs(systems) do
            system:update(job.step_seconds)
            love.graphics.draw(system)
        end
    end
end
