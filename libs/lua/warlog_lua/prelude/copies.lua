-- Copies that cost nothing until they are used. A script reads the map or a store in its inner
-- loops, and each read must give it a table of its own.
--
-- A master is a table that nobody changes. A lazy copy stands for one until it is opened, which
-- copies one level. Every function that reads a table raw must go through `open` first.
local keys = require("keys")

local getmetatable, setmetatable, rawget, type = debug.getmetatable, setmetatable, rawget, type
local MASTER, IS_FIELD = {}, {}
local DEEPEST, INFINITY = 64, math.huge

local copies = {}
local lazy = {}

-- Tables with these metatables are the host's objects, which are shared and never copied.
local shared = {}
copies.shared = shared

local sorted_keys = setmetatable({}, { __mode = "k" })

local function keys_of(master)
  local sorted = sorted_keys[master]
  if not sorted then
    sorted = keys.sorted(master)
    sorted_keys[master] = sorted
  end
  return sorted
end
copies.keys_of = keys_of

local function copy_of(value)
  if type(value) ~= "table" or shared[getmetatable(value)] then return value end
  return setmetatable({ [MASTER] = value }, lazy)
end
copies.of = copy_of

-- Scripts take `#` of a host's table for its number of entries, whatever its keys are, and look
-- its ids up by their digits in a string.
function copies.of_field(value)
  if type(value) ~= "table" or shared[getmetatable(value)] then return value end
  return setmetatable({ [MASTER] = value, [IS_FIELD] = true }, lazy)
end

-- For each table whose entries are made when first read, the function that makes the rest.
local completers = {}

local function open(value)
  local metatable = getmetatable(value)
  if metatable ~= lazy then
    if completers[metatable] then completers[metatable]() end
    return value
  end
  local master = value[MASTER]
  local sorted = keys_of(master)
  setmetatable(value, nil)
  value[MASTER], value[IS_FIELD] = nil, nil
  for at = 1, #sorted do
    local key = sorted[at]
    value[key] = copy_of(master[key])
  end
  return value
end
copies.open = open

-- Lets a table that scripts get have its entries made on demand: `make` gives the value of a key,
-- and `list` a table with all of the keys. Opening it makes the rest.
function copies.defer(subject, make, list)
  local metatable, is_made = {}, {}
  local function made(_, key)
    if is_made[key] then return nil end
    local value = make(key)
    if value ~= nil then
      rawset(subject, key, value)
      is_made[key] = true
    end
    return value
  end
  completers[metatable] = function()
    for _, key in ipairs(keys.sorted(list())) do
      made(subject, key)
    end
    setmetatable(subject, nil)
  end
  metatable.__index = made
  function metatable.__newindex(_, key, value) open(subject)[key] = value end
  return setmetatable(subject, metatable)
end

-- Nil unless the value is a copy that is still unopened.
function copies.master_of(value)
  if getmetatable(value) == lazy then return value[MASTER] end
end

function lazy.__index(copy, key)
  local value = copy[MASTER][key]
  if value == nil and type(key) == "string" and rawget(copy, IS_FIELD) then
    key = tonumber(key)
    value = copy[MASTER][key]
  end
  if type(value) ~= "table" or shared[getmetatable(value)] then return value end
  return open(copy)[key]
end

function lazy.__newindex(copy, key, value) open(copy)[key] = value end

function lazy.__len(copy) return rawget(copy, IS_FIELD) and #keys_of(copy[MASTER]) or #copy[MASTER] end

-- How deep each master is nested that is known to hold none of the host's objects.
local data_heights = setmetatable({}, { __mode = "k" })

local function check_depth(depth)
  if depth > DEEPEST then
    error("a table holds itself, or is nested more than " .. DEEPEST .. " deep", 0)
  end
end

local function freeze(value, is_data, depth)
  local kind = type(value)
  if kind == "function" then error("a function cannot be stored or sent", 0) end
  if kind ~= "table" then return value end
  local metatable = getmetatable(value)
  if shared[metatable] then
    -- Data keeps of an object what `pairs` shows of it.
    return is_data and { __proxyID = keys.serial(value) } or value
  end
  if metatable == lazy then
    local master = value[MASTER]
    if not is_data then return master end
    if data_heights[master] then
      check_depth(depth - 1 + data_heights[master])
      return master
    end
    value = master
  elseif metatable then
    open(value)
  end
  check_depth(depth)

  local master, length, below = {}, keys.sequence_length(value), 0
  local sorted = not length and keys.sorted(value)
  for at = 1, length or #sorted do
    local key = at
    if sorted then key = sorted[at] end
    local key_kind = type(key)
    if key_kind == "table" or key_kind == "function" then
      error("a " .. key_kind .. " cannot be a key of a table that is stored or sent", 0)
    end
    if key == INFINITY or key == -INFINITY then
      error("infinity cannot be a key of a table that is stored or sent", 0)
    end
    local frozen = freeze(rawget(value, key), is_data, depth + 1)
    local height = data_heights[frozen]
    if height and height > below then below = height end
    master[key] = frozen
  end
  sorted_keys[master] = sorted or nil
  if is_data then data_heights[master] = below + 1 end
  return master
end

-- A master with the value's contents. With `is_data` it holds none of the host's objects.
function copies.freeze(value, is_data) return freeze(value, is_data, 1) end

return copies
