-- Warzone's enums. Scripts go through them with `pairs`, which meets only the members.
local constants = require("constants")
local metatables = require("metatables")
local to_text = require("strings").to_text

local enums = {}

for enum_name, members in pairs(constants.enums) do
  local names, extras = {}, constants.aliases[enum_name] or {}
  for name, value in pairs(members) do
    names[value] = name
  end
  function extras.ToString(value) return names[value] or value ~= nil and to_text(value) or "" end
  enums[enum_name] = metatables.set(members, { __index = extras })
end

local structure_extras = metatables.method(enums.StructureType, "__index")

function structure_extras.Custom(name)
  if type(name) ~= "string" then error("a custom structure needs the name of its image", 0) end
  return constants.own_structure_prefix .. name
end

return enums
