-- A stable sort by y that LuaJIT can compile, which it cannot do with table.sort.
local ffi = require("ffi")

-- Returns a function that gives the indices of `items` in order. Each y must be below `height`.
return function(items, count, height)
    local order = ffi.new("int32_t[?]", count)
    local starts = ffi.new("int32_t[?]", count + 1)
    local function bucket_of(index)
        return math.floor(items[index].y / height * count)
    end

    return function()
        -- Counting sort, into as many buckets as there are items.
        ffi.fill(starts, ffi.sizeof(starts))
        for index = 0, count - 1 do
            local after = bucket_of(index) + 1
            starts[after] = starts[after] + 1
        end
        for bucket = 1, count do
            starts[bucket] = starts[bucket] + starts[bucket - 1]
        end
        for index = 0, count - 1 do
            local bucket = bucket_of(index)
            order[starts[bucket]] = index
            starts[bucket] = starts[bucket] + 1
        end

        -- Insertion sort, for the few that share a bucket.
        for last = 1, count - 1 do
            local index, place = order[last], last
            while place > 0 and items[order[place - 1]].y > items[index].y do
                order[place], place = order[place - 1], place - 1
            end
            order[place] = index
        end
        return order
    end
end
