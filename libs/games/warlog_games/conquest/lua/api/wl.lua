-- The global `WL`.
local constants = require("constants")
local copies = require("copies")
local host = require("host")
local objects = require("objects")
local to_text = require("strings").to_text

local WL = { CancelClickIntercept = constants.cancel_click }

function WL.IsVersionOrHigher(version)
  local at = 0
  for digits in string.gmatch(to_text(version), "%d+") do
    at = at + 1
    local ours, asked = constants.version[at] or 0, tonumber(digits)
    if ours ~= asked then return ours > asked end
  end
  return true
end

local ticks = 0

-- It moves on with each look, so that a script which waits for it is not stuck.
function WL.TickCount()
  ticks = ticks + 1
  return host.ask("clock") + ticks
end

-- In the order in which scripts tend to need them. Each is loaded when the earlier lack a name.
local MODULES = { "enums", "orders", "armies", "cards", "scenario" }

local function is_public(name) return type(name) == "string" and string.find(name, "^%u") end

local function member(name)
  for _, module in ipairs(is_public(name) and MODULES or {}) do
    local found = require(module)[name]
    if found then return found end
  end
end

local function names()
  local all = {}
  for _, module in ipairs(MODULES) do
    for name in pairs(copies.open(require(module))) do
      all[name] = true
    end
  end
  return all
end

function objects.declare_the_rest()
  for _, module in ipairs(MODULES) do
    require(module)
  end
end

return copies.defer(WL, member, names)
