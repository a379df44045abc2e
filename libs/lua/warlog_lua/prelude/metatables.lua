-- A script's metatables, which the interpreter never sees. A script could give one a `__mode` at
-- any time, and a weak table shows when the collector ran. A finaliser would escape the budget.
local open = require("copies").open

local rawget, type = rawget, type

local metatables = {}
local given = setmetatable({}, { __mode = "k" })

local function method(subject, name)
  local metatable = given[subject]
  if metatable then return rawget(metatable, name) end
end
metatables.method = method

-- The real metatable of every table that a script gave one.
local relay = {}

function relay.__index(subject, key)
  local handler = method(subject, "__index")
  if type(handler) == "function" then return handler(subject, key) end
  if handler ~= nil then return handler[key] end
end

function relay.__newindex(subject, key, value)
  local handler = method(subject, "__newindex")
  if handler == nil then return rawset(subject, key, value) end
  if type(handler) == "function" then return handler(subject, key, value) end
  handler[key] = value
end

function relay.__len(subject) return (method(subject, "__len") or rawlen)(subject) end

function relay.__eq(one, other)
  local handler = method(one, "__eq")
  return handler and rawequal(handler, method(other, "__eq")) and handler(one, other)
end

local function impossible(deed) error("attempt to " .. deed .. " a table value", 0) end

function relay.__call(subject, ...)
  return (method(subject, "__call") or impossible("call"))(subject, ...)
end

local function operator(name, deed)
  relay[name] = function(one, other)
    return (method(one, name) or method(other, name) or impossible(deed))(one, other)
  end
end

for name in string.gmatch("__add __sub __mul __div __mod __pow __unm", "%S+") do
  operator(name, "perform arithmetic on")
end
operator("__concat", "concatenate")
operator("__lt", "compare")

function relay.__le(one, other)
  local handler = method(one, "__le") or method(other, "__le")
  if handler then return handler(one, other) end
  return not relay.__lt(other, one)
end

function metatables.get(subject)
  if not given[subject] then return getmetatable(open(subject)) or nil end
  local shown = method(subject, "__metatable")
  if shown == nil then return given[subject] end
  return shown
end

function metatables.set(subject, metatable)
  if metatable ~= nil and type(metatable) ~= "table" then
    error("bad argument #2 to 'setmetatable' (nil or table expected)", 0)
  end
  if method(subject, "__metatable") ~= nil then error("cannot change a protected metatable", 0) end
  setmetatable(open(subject), metatable and relay)
  given[subject] = open(metatable)
  return subject
end

return metatables
