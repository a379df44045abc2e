-- `pairs`, `ipairs` and `next` in the order of `keys.lua`.
local copies = require("copies")
local keys = require("keys")
local metamethod = require("metatables").method

local getmetatable, rawget, type = debug.getmetatable, rawget, type
local open, master_of, shared = copies.open, copies.master_of, copies.shared

local iteration = {}

-- An object shows one key, as it does in Warzone.
local function entries_of(subject, name)
  if type(subject) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(subject) .. ")", 0)
  end
  return shared[getmetatable(subject)] and { __proxyID = keys.serial(subject) } or subject
end

local function indexed(subject, key) return subject[key] end

local function over_keys(subject, sorted, read)
  local at = 0
  return function()
    while true do
      at = at + 1
      local key = sorted[at]
      if key == nil then return nil end
      local value = read(subject, key)
      if value ~= nil then return key, value end
    end
  end
end

-- As in MoonSharp, the loop goes on to whatever is appended while it runs.
local function over_sequence(subject, length)
  local at = 0
  return function()
    repeat
      at = at + 1
      local value = rawget(subject, at)
      if value ~= nil then return at, value end
    until at > length
  end
end

function iteration.pairs(subject)
  local own = metamethod(subject, "__pairs")
  if own then return own(subject) end
  local master = master_of(subject)
  local sorted = master and copies.keys_of(master)
  if sorted and sorted[#sorted] ~= #sorted then
    return over_keys(subject, sorted, indexed), subject, nil
  end
  subject = open(entries_of(subject, "pairs"))
  local length = keys.sequence_length(subject)
  if length then return over_sequence(subject, length), subject, nil end
  return over_keys(subject, keys.sorted(subject), rawget), subject, nil
end

function iteration.ipairs(subject)
  local own = metamethod(subject, "__ipairs")
  if own then return own(subject) end
  return ipairs(open(subject))
end

-- Where each table's latest walk with `next` has its keys.
local walks = setmetatable({}, { __mode = "k" })

local function new_walk(subject, last_key)
  local with_last = subject
  if last_key ~= nil and rawget(subject, last_key) == nil then
    with_last = { [last_key] = true }
    for key in next, subject do
      with_last[key] = true
    end
  end
  local walk = { keys = keys.sorted(with_last), places = {} }
  for at, key in ipairs(walk.keys) do
    walk.places[key] = at
  end
  walks[subject] = walk
  return walk
end

function iteration.next(subject, last_key)
  subject = open(entries_of(subject, "next"))
  if next(subject) == nil then return nil end
  local walk = walks[subject]
  if last_key == nil or not (walk and walk.places[last_key]) then
    walk = new_walk(subject, last_key)
  end
  for at = (last_key == nil and 0 or walk.places[last_key]) + 1, #walk.keys do
    local value = rawget(subject, walk.keys[at])
    if value ~= nil then return walk.keys[at], value end
  end
  return nil
end

return iteration
