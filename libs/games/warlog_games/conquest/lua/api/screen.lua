-- The global `UI`, and all that it has put before the viewer.
local constants = require("constants")
local errors = require("errors")
local objects = require("objects")
local sorted_pairs = require("iteration").pairs
local to_text = require("strings").to_text
local widgets = require("widgets")

local UI = { Destroy = widgets.destroy, IsDestroyed = widgets.is_destroyed }
local screen = { UI = UI, news = {}, intercepts = {}, highlighted = {} }
local windows, questions, last_number = {}, {}, 0

for name, kind in pairs({
  Empty = "empty",
  VerticalLayoutGroup = "vertical",
  HorizontalLayoutGroup = "horizontal",
  Label = "label",
  Button = "button",
  CheckBox = "check_box",
  RadioButtonGroup = "radio_group",
  RadioButton = "radio_button",
  TextInputField = "text_input",
  NumberInputField = "number_input",
}) do
  UI["Create" .. name] = function(parent) return widgets.create(kind, parent) end
end

local function numbered(noun)
  last_number = last_number + 1
  return string.format("%s-%d", noun, last_number)
end

local function take_from(list, id)
  for at, entry in ipairs(list) do
    if entry.id == id then return table.remove(list, at) end
  end
end

function screen.close(id)
  local window = take_from(windows, id)
  if window then widgets.destroy({ id = window.root_id }) end
end

-- Past the limit the oldest makes way, as if the viewer had closed it.
local function make_room(list, dismiss)
  if #list == constants.most_windows then dismiss(list[1].id) end
end

-- Gives the root, `setMaxSize`, `setScrollable` and `close`.
function screen.open(kind)
  local id = kind == "dialog" and numbered(kind) or kind
  screen.close(id)
  make_room(windows, screen.close)
  local root = widgets.root()
  -- The script can change the root that it is given, so only its id is kept.
  local window = { id = id, kind = kind, root_id = root.id }
  windows[#windows + 1] = window
  local function set_max_size(width, height)
    window.max_size = {
      objects.checked(width or 0, "number", "a width"),
      objects.checked(height or 0, "number", "a height"),
    }
  end
  local function set_scrollable(sideways, up_and_down)
    window.scrolls = { sideways == true, up_and_down == true }
  end
  local function close()
    for _, open in ipairs(windows) do
      if open == window then return screen.close(id) end
    end
  end
  return root, set_max_size, set_scrollable, close
end

function screen.tell(kind, item)
  local items = screen.news[kind] or {}
  if #items < constants.most_alerts then items[#items + 1] = item end
  screen.news[kind] = items
end

function screen.alert(text) screen.tell("alerts", text == nil and "" or to_text(text)) end
UI.Alert = screen.alert

local function dismiss(id) take_from(questions, id) end

function UI.PromptFromList(message, options)
  local question =
    { id = numbered("question"), message = to_text(message), options = {}, callbacks = {} }
  for _, option in sorted_pairs(options) do
    if type(option) ~= "table" then error("each option of a prompt must be a table", 0) end
    local text, player =
      option.text, objects.checked(option.player, "integer", "an option's player")
    question.options[#question.options + 1] =
      { text = text ~= nil and to_text(text) or nil, player = player }
    question.callbacks[#question.options] = errors.callback(option.selected, "an option's selected")
  end
  make_room(questions, dismiss)
  questions[#questions + 1] = question
end

function screen.choose(id, option)
  local question = take_from(questions, id)
  local selected = question and question.callbacks[option]
  if selected then selected() end
end

local function intercepting(on)
  return function(callback) screen.intercepts[on] = errors.callback(callback, "a click's callback") end
end
UI.InterceptNextTerritoryClick = intercepting("territory")
UI.InterceptNextBonusLinkClick = intercepting("bonus")

function screen.describe()
  local shown =
    { windows = {}, questions = {}, news = screen.news, highlighted = screen.highlighted }
  for at, window in ipairs(windows) do
    shown.windows[at] = {
      id = window.id,
      kind = window.kind,
      root = widgets.tree(window.root_id),
      max_size = window.max_size,
      scrolls = window.scrolls,
    }
  end
  for at, question in ipairs(questions) do
    shown.questions[at] =
      { id = question.id, message = question.message, options = question.options }
  end
  shown.wants_click =
    { territory = screen.intercepts.territory ~= nil, bonus = screen.intercepts.bonus ~= nil }
  screen.news = {}
  return shown
end

return screen
