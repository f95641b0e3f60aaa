-- The files that the race wrote for this run, in the folder that the first argument names.
local ffi = require("ffi")

local folder = love.arg.parseGameArguments(arg)[1]
local input = {}

local function read(name)
    local file = assert(io.open(folder .. "/" .. name, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

input.job = assert(loadstring(read("job.lua")))()

function input.texture()
    local texture = love.graphics.newImage(love.filesystem.newFileData(read("texture.png"), "texture.png"))
    texture:setFilter(input.job.filter)
    return texture
end

-- A file as an array of a C type, counted from 0. LuaJIT compiles loops over these to plain machine code.
function input.array(name, element)
    local bytes = read(name)
    local array = ffi.new(element .. "[?]", #bytes / ffi.sizeof(element))
    ffi.copy(array, bytes, #bytes)
    return array
end

return input
