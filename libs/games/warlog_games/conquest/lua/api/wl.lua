-- The global `WL`.
local constants = require("constants")
local host = require("host")
local to_text = require("strings").to_text

local WL = { CancelClickIntercept = constants.cancel_click }

for _, module in ipairs({ "enums", "armies", "cards", "orders", "scenario" }) do
  for name, member in pairs(require(module)) do
    if string.find(name, "^%u") then WL[name] = member end
  end
end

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

return WL
