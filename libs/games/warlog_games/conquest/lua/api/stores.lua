-- The global `Mod`. Game data is read as a copy, and changes only when a table is assigned.
local copies = require("copies")
local errors = require("errors")
local host = require("host")
local identity = require("identity")
local objects = require("objects")

local IS_STORE = { PublicGameData = true, PrivateGameData = true, PlayerGameData = true }

local stores = { Mod = {} }
local masters, written, last_write = {}, {}, {}

local function read(_, name)
  if name == "Settings" then
    rawset(stores.Mod, name, host.fetch("store", name))
    return rawget(stores.Mod, name)
  end
  if not IS_STORE[name] then return nil end
  if masters[name] == nil then masters[name] = host.fetch("store", name) end
  return copies.of(masters[name])
end

local function write(mod, name, value)
  if not IS_STORE[name] then return rawset(mod, name, value) end
  if value ~= nil and (type(value) ~= "table" or objects.class_of(value)) then
    error("Mod." .. name .. " must be a table", 0)
  end
  masters[name] = copies.freeze(value or {}, true)
  written[name] = masters[name]
  last_write = errors.here()
  last_write.hook = identity.hook
end

setmetatable(stores.Mod, { __index = read, __newindex = write, __metatable = false })

function stores.written() return written end
function stores.last_write() return last_write end

function stores.forget()
  masters, written = {}, {}
end

return stores
