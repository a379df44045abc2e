-- Warzone's enums. Scripts go through them with `pairs`, which meets only the members.
local constants = require("constants")
local copies = require("copies")
local metatables = require("metatables")
local to_text = require("strings").to_text

local function custom_structure(name)
  if type(name) ~= "string" then error("a custom structure needs the name of its image", 0) end
  return constants.own_structure_prefix .. name
end

local function enum(enum_name)
  local members = constants.enums[enum_name]
  if not members then return nil end
  local names, extras = {}, constants.aliases[enum_name] or {}
  for name, value in pairs(members) do
    names[value] = name
  end
  function extras.ToString(value) return names[value] or value ~= nil and to_text(value) or "" end
  if enum_name == "StructureType" then extras.Custom = custom_structure end
  return metatables.set(members, { __index = extras })
end

return copies.defer({}, enum, function() return constants.enums end)
