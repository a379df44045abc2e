-- Widgets. A script holds a plain table of functions with an `id`, and the node stays here.
local charge = require("budget").charge
local constants = require("constants")
local objects = require("objects")
local to_text = require("strings").to_text

local WIDGET_COST = 200

local widgets = {}
local nodes, count, last_id = {}, 0, 0

local function as_text(value) return value == nil and "" or to_text(value) end
local function as_flag(value) return value and true or false end
local function as_number(value, place) return objects.checked(value or 0, "number", place) end

local function as_callback(value, place)
  if value ~= nil and type(value) ~= "function" then error(place .. " must be a function", 0) end
  return value
end

local function node_of(handle) return type(handle) == "table" and nodes[handle.id] or nil end

local function as_group(handle)
  local group = node_of(handle)
  return group and group.id
end

local PROPERTIES = {
  PreferredWidth = { as_number, -1 },
  PreferredHeight = { as_number, -1 },
  MinWidth = { as_number, -1 },
  MinHeight = { as_number, -1 },
  FlexibleWidth = { as_number, 0 },
  FlexibleHeight = { as_number, 0 },
  Interactable = { as_flag, true },
  Center = { as_flag, false },
  Text = { as_text, "" },
  PlaceholderText = { as_text, "" },
  CharacterLimit = { as_number, 0 },
  Color = { as_text, "" },
  TextColor = { as_text, "" },
  Alignment = { as_number },
  Value = { as_number, 0 },
  WholeNumbers = { as_flag, true },
  SliderMinValue = { as_number, 0 },
  SliderMaxValue = { as_number, 100 },
  BoxPreferredWidth = { as_number, -1 },
  SliderPreferredWidth = { as_number, -1 },
  IsChecked = { as_flag, false },
  Group = { as_group },
  OnClick = { as_callback },
  OnValueChanged = { as_callback },
}

local SIZES = "PreferredWidth PreferredHeight MinWidth MinHeight FlexibleWidth FlexibleHeight "
local INPUT = SIZES .. "Interactable OnValueChanged "
local KINDS = {
  empty = SIZES,
  vertical = SIZES .. "Center",
  horizontal = SIZES .. "Center",
  label = SIZES .. "Text Color Alignment",
  button = SIZES .. "Interactable Text Color TextColor OnClick",
  check_box = INPUT .. "Text IsChecked",
  radio_group = SIZES,
  radio_button = INPUT .. "Text IsChecked Group",
  text_input = INPUT .. "Text PlaceholderText CharacterLimit",
  number_input = INPUT
    .. "Value WholeNumbers SliderMinValue SliderMaxValue BoxPreferredWidth SliderPreferredWidth",
}

local function get(node, name)
  local value = node.values[name]
  if value == nil then return PROPERTIES[name][2] end
  if name == "Value" and node.values.WholeNumbers ~= false then return math.floor(value + 0.5) end
  return value
end

local function tell_change(node)
  if node.values.OnValueChanged then node.values.OnValueChanged() end
end

local set

local function leave_only_checked(node)
  local group = nodes[node.values.Group]
  if not group or not node.values.IsChecked then return end
  local other = group.checked
  group.checked = node
  if other and other ~= node and other.values.Group == group.id then
    set(other, "IsChecked", false)
  end
end

function set(node, name, value)
  local was_checked = node.values.IsChecked or false
  node.values[name] = PROPERTIES[name][1](value, name)
  if name == "IsChecked" or name == "Group" then leave_only_checked(node) end
  if name == "IsChecked" and node.values.IsChecked ~= was_checked then tell_change(node) end
end

local function handle_of(node)
  local handle = { id = node.id }
  for name in string.gmatch(KINDS[node.kind], "%S+") do
    handle["Get" .. name] = function() return get(node, name) end
    handle["Set" .. name] = function(value, after_colon)
      if value == handle then value = after_colon end
      set(node, name, value)
      return handle
    end
  end
  return handle
end

local function new_node(kind, depth)
  charge(WIDGET_COST)
  last_id = last_id + 1
  return {
    id = string.format("%d", last_id),
    kind = kind,
    values = {},
    children = {},
    depth = depth,
  }
end

local function enrol(node)
  if count == constants.most_widgets then
    error("a mod may show " .. count .. " widgets at once", 0)
  end
  if node.depth > constants.deepest_widget then
    error("widgets may be nested " .. constants.deepest_widget .. " deep", 0)
  end
  nodes[node.id], count = node, count + 1
end

function widgets.root()
  local node = new_node("vertical", 1)
  enrol(node)
  return handle_of(node)
end

-- What is put into a destroyed parent is destroyed from the start.
function widgets.create(kind, parent)
  if type(parent) ~= "table" or parent.id == nil then error("a widget needs a parent", 0) end
  local above = node_of(parent)
  local node = new_node(kind, above and above.depth + 1)
  if above then
    enrol(node)
    node.parent, above.children[#above.children + 1] = above, node
  end
  return handle_of(node)
end

local function forget(node)
  nodes[node.id], count = nil, count - 1
  for _, child in ipairs(node.children) do
    forget(child)
  end
end

function widgets.destroy(handle)
  local node = node_of(handle)
  if not node then return end
  forget(node)
  local siblings = node.parent and node.parent.children or {}
  for at = #siblings, 1, -1 do
    if siblings[at] == node then
      table.remove(siblings, at)
      break
    end
  end
end

function widgets.is_destroyed(handle) return node_of(handle) == nil end

function widgets.click(id)
  local on_click = nodes[id] and nodes[id].values.OnClick
  if on_click then on_click() end
end

function widgets.edit(id, value)
  local node = nodes[id]
  if not node then return end
  local name = node.kind == "text_input" and "Text"
    or node.kind == "number_input" and "Value"
    or "IsChecked"
  local before = get(node, name)
  set(node, name, value)
  if name ~= "IsChecked" and get(node, name) ~= before then tell_change(node) end
end

local function describe(node)
  local shown = { id = node.id, kind = node.kind, children = {} }
  for name, value in pairs(node.values) do
    if type(value) ~= "function" then shown[name] = get(node, name) end
  end
  for at, child in ipairs(node.children) do
    shown.children[at] = describe(child)
  end
  return shown
end

-- Nil if the script destroyed the root itself.
function widgets.tree(id) return nodes[id] and describe(nodes[id]) end

return widgets
