function love.conf(config)
    -- The window only provides the OpenGL context.
    config.window.width, config.window.height = 64, 64
    config.window.vsync = 0
    for _, unused in ipairs({ "audio", "joystick", "physics", "sound", "video" }) do
        config.modules[unused] = false
    end
end

-- The default handler shows the error in the window and waits for a key.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end
