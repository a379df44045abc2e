-- The table library, charged by size.
local charge = require("budget").charge
local open = require("copies").open

local concat, insert, remove, unpack = table.concat, table.insert, table.remove, table.unpack
local ENTRIES_MOVED = 4 -- For the price of one instruction.

local library = { pack = table.pack }

local function charge_from(list, position)
  position = type(list) == "table" and tonumber(position)
  local moved = position and #list - math.max(position, 0)
  if moved and moved > 0 then charge(moved / ENTRIES_MOVED) end
end

function library.insert(list, ...)
  if select("#", ...) > 1 then charge_from(open(list), ...) end
  return insert(open(list), ...)
end

function library.remove(list, position)
  charge_from(open(list), position)
  return remove(open(list), position)
end

function library.concat(list, separator, first, last)
  charge_from(open(list), 0)
  local text = concat(list, separator, first, last)
  charge(#text / 16)
  return text
end

-- MoonSharp unpacks an empty list to one nil.
local function paid(first, ...)
  charge(select("#", ...) / ENTRIES_MOVED)
  return first, ...
end

function library.unpack(list, first, last) return paid(unpack(open(list), first, last)) end

local function ascending(one, other) return one < other end

local function merge(from, to, first, middle, last, comes_before)
  local left, right = first, middle + 1
  for at = first, last do
    if left > middle or (right <= last and comes_before(from[right], from[left])) then
      to[at], right = from[right], right + 1
    else
      to[at], left = from[left], left + 1
    end
  end
end

-- Unlike the native sort, this keeps ties in their order and takes any function, such as `<=`.
function library.sort(list, comes_before)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 0)
  end
  local length, from, to, width = #open(list), {}, {}, 1
  for at = 1, length do
    from[at] = rawget(list, at)
  end
  while width < length do
    for first = 1, length, 2 * width do
      local middle, last = first + width - 1, first + 2 * width - 1
      merge(
        from,
        to,
        first,
        math.min(middle, length),
        math.min(last, length),
        comes_before or ascending
      )
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, length do
    rawset(list, at, from[at])
  end
end

return library
