-- The keys of a table in one fixed order: numbers, strings, booleans, then the host's objects.
-- No loop over the native `next` may end early or sort with a function. Its order differs from
-- run to run, and so would the count of instructions.
local charge = require("budget").charge

local next, rawget, type, sort = next, rawget, type, table.sort
local SORTING_COST = 4

local keys = {}

-- Under this key, each of the host's objects has its place among keys.
local SERIAL = {}
keys.SERIAL = SERIAL

local function serial_of(object)
  return type(object) == "table" and rawget(object, SERIAL) or nil
end
keys.serial = serial_of

-- The number of entries, if the keys are 1 to that number.
function keys.sequence_length(subject)
  local count = 0
  for _ in next, subject do
    count = count + 1
  end
  for at = 1, count do
    if rawget(subject, at) == nil then return nil end
  end
  return count
end

local function append_objects(sorted, objects)
  local by_serial, order, strangers = {}, {}, 0
  for _, object in ipairs(objects) do
    local serial = serial_of(object)
    if not serial then
      serial, strangers = math.huge, strangers + 1
    end
    by_serial[serial], order[#order + 1] = object, serial
  end
  if strangers > 1 then
    error("a table with several tables or functions as keys has no order to go through", 0)
  end
  sort(order)
  for _, serial in ipairs(order) do
    sorted[#sorted + 1] = by_serial[serial]
  end
end

function keys.sorted(subject)
  local sorted, strings, objects, count, string_count = {}, {}, nil, 0, 0
  for key in next, subject do
    local kind = type(key)
    if kind == "number" then
      count = count + 1
      sorted[count] = key
    elseif kind == "string" then
      string_count = string_count + 1
      strings[string_count] = key
    elseif kind ~= "boolean" then
      objects = objects or {}
      objects[#objects + 1] = key
    end
  end
  charge(SORTING_COST * (count + string_count))
  sort(sorted)
  sort(strings)
  for at = 1, string_count do
    sorted[count + at] = strings[at]
  end
  if rawget(subject, false) ~= nil then sorted[#sorted + 1] = false end
  if rawget(subject, true) ~= nil then sorted[#sorted + 1] = true end
  if objects then append_objects(sorted, objects) end
  return sorted
end

return keys
