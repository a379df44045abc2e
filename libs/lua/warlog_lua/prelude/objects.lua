-- The host's objects as scripts see them: proxies, whose fields are checked when they are written.
--
-- A class has `fields`, the type of each by name ("integer", "number", "boolean", "string",
-- "table", "any" or the name of a class), and may have:
--   writable   the names of the fields that a writable object lets a script set
--   getters    fields that are worked out from the object's data
--   methods    which get that data as their first argument
--   on_write   told of each write
local copies = require("copies")
local errors = require("errors")
local keys = require("keys")

local getmetatable, setmetatable, rawget, type = debug.getmetatable, setmetatable, rawget, type
local copy_of = copies.of_field
local DATA, WRITABLE, SERIAL = {}, {}, keys.SERIAL
local COMMON_KEYS = { "proxyType", "readonly", "readableKeys", "writableKeys" }

local objects = {}
local classes, describers, class_by_metatable = {}, {}, {}
local last_serial = 0

local function describe(value)
  local class = class_by_metatable[getmetatable(value)]
  return value == nil and "nil" or "a " .. (class and class.name or type(value))
end

local function finite(value)
  local number = tonumber(value)
  if number and number == number and math.abs(number) ~= math.huge then return number end
end

local conversions = {
  any = function(value) return copies.freeze(value) end,
  boolean = function(value) return value and true or false end,
  number = finite,
  integer = function(value)
    local number = finite(value)
    -- Adding 0 turns a negative zero into a plain one.
    return number and math.modf(number) + 0
  end,
  string = function(value)
    if type(value) ~= "table" and type(value) ~= "function" then return tostring(value) end
  end,
  table = function(value)
    if type(value) == "table" and not objects.class_of(value) then return copies.freeze(value) end
  end,
}

-- The value as a field of this type holds it. Any field can be nil.
function objects.checked(value, kind, place)
  if value == nil then return nil end
  local convert, converted = conversions[kind], nil
  if convert then
    converted = convert(value)
  elseif objects.class_of(value) == kind then
    converted = value
  end
  if converted ~= nil then return converted end
  local is_numeric = kind == "integer" or kind == "number"
  local wanted = is_numeric and "a finite number" or "a " .. kind
  local given = type(value) == "number" and is_numeric and "infinity or NaN" or describe(value)
  error(place .. " must be " .. wanted .. ", not " .. given, 0)
end

function objects.required(value, kind, place)
  if value == nil then error(place .. " is missing", 0) end
  return objects.checked(value, kind, place)
end

local function names_in(...)
  local names = {}
  for _, source in ipairs({ ... }) do
    for name in pairs(source) do
      -- A field in lower case is the host's own.
      if string.find(name, "^%u") then names[name] = true end
    end
  end
  return keys.sorted(names)
end

local function writable_names(class)
  if class.writable == "all" then class.writable = names_in(class.fields) end
  return class.writable
end

local function is_read_only(_, proxy) return not rawget(proxy, WRITABLE) end

local COMMON_GETTERS = {
  readOnly = is_read_only,
  readonly = is_read_only,
  readableKeys = function(_, _, class)
    local names = names_in(class.fields, class.getters)
    for _, name in ipairs(COMMON_KEYS) do
      names[#names + 1] = name
    end
    return names
  end,
  writableKeys = function(_, _, class) return writable_names(class) end,
  __proxyID = function(_, proxy) return proxy[SERIAL] end,
}

local function bound(method, proxy)
  return function(first, ...)
    -- Methods take no self, but some scripts call them with a colon.
    if first == proxy and select("#", ...) > 0 then return method(proxy[DATA], ...) end
    return method(proxy[DATA], first, ...)
  end
end

-- MoonSharp finds a host object's member whatever the case of its first letter.
local function capitalised(key)
  if type(key) == "string" and string.find(key, "^%l") then
    return (string.gsub(key, "^%l", string.upper))
  end
end

local function reader(class)
  local fields, getters, methods = class.fields, class.getters, class.methods
  local function read(proxy, key)
    local getter = getters[key]
    if getter then return copy_of(getter(proxy[DATA], proxy)) end
    local kind = fields[key]
    if kind == "integer" or kind == "boolean" then return proxy[DATA][key] end
    if kind then return copy_of(proxy[DATA][key]) end
    if key == "proxyType" then return class.name end
    getter = COMMON_GETTERS[key]
    if getter then return copy_of(getter(proxy[DATA], proxy, class)) end
    if methods[key] then return bound(methods[key], proxy) end
    local proper = capitalised(key)
    if proper then return read(proxy, proper) end
  end
  return read
end

local function set_of(list)
  local set = {}
  for at = 1, #list do
    set[list[at]] = true
  end
  return set
end

local function writer(class)
  local is_writable
  return function(proxy, key, value)
    is_writable = is_writable or set_of(writable_names(class))
    if not is_writable[key] then key = capitalised(key) or key end
    local place = class.name .. "." .. (type(key) == "string" and key or "?")
    if not is_writable[key] then error(place .. " cannot be written", 0) end
    if not rawget(proxy, WRITABLE) then
      error(place .. " cannot be written: the object is read-only", 0)
    end
    local data = proxy[DATA]
    data[key] = objects.checked(value, class.fields[key], place)
    if class.on_write then class.on_write(data, key, proxy) end
  end
end

-- An `on_write` for objects that the host reads once the hook is over, so that it can name the line.
function objects.note_write(data, field) data["wrote" .. field] = errors.here() end

-- A step meets few of the classes, so one may also be given as a function that makes it.
function objects.declare(name, class) describers[name] = class end

-- Set by the API, for the classes of modules that it has yet to load.
function objects.declare_the_rest() end

local function class_named(name)
  if not describers[name] then objects.declare_the_rest() end
  local class = describers[name]
  if type(class) == "function" then class = class() end
  class.name, class.writable = name, class.writable or {}
  class.getters, class.methods = class.getters or {}, class.methods or {}
  local metatable = { __index = reader(class), __newindex = writer(class), __metatable = false }
  class.metatable, class_by_metatable[metatable], copies.shared[metatable] = metatable, class, true
  classes[name] = class
  return class
end

function objects.new(name, data, is_writable)
  local serial, proxy = last_serial + 1, nil
  last_serial = serial
  if is_writable then
    proxy = { [DATA] = data, [SERIAL] = serial, [WRITABLE] = true }
  else
    proxy = { [DATA] = data, [SERIAL] = serial }
  end
  return setmetatable(proxy, (classes[name] or class_named(name)).metatable)
end

-- A function that makes a writable object from the values of these fields.
function objects.constructor(name, parameters, complete)
  return function(...)
    local data, fields = {}, (classes[name] or class_named(name)).fields
    for at, field in ipairs(parameters) do
      data[field] = objects.checked((select(at, ...)), fields[field], name .. "." .. field)
      if data[field] == nil and fields[field] == "boolean" then data[field] = false end
    end
    if complete then complete(data) end
    return objects.new(name, data, true)
  end
end

function objects.class_of(value)
  local class = class_by_metatable[getmetatable(value)]
  return class and class.name
end

function objects.data(proxy) return proxy[DATA] end

-- Every holder of the proxy sees the other's data from now on.
function objects.take_over(proxy, other) proxy[DATA] = other[DATA] end

function objects.set_writable(proxy, is_writable) rawset(proxy, WRITABLE, is_writable) end

return objects
