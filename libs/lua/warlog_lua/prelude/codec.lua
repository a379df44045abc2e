-- Values as JSON, in the form that `values.py` describes.
local charge = require("budget").charge
local copies = require("copies")
local keys = require("keys")
local objects = require("objects")

local format, gsub, type = string.format, string.gsub, type
local class_of, master_of = objects.class_of, copies.master_of
local DEEPEST = 200
local LARGEST_SMALL, LARGEST_WHOLE = 2 ^ 31, 2 ^ 53

local function escaped(char)
  if char == '"' or char == "\\" then return "\\" .. char end
  return format("\\u%04x", string.byte(char))
end

local ESCAPES = setmetatable({}, {
  __index = function(known, char)
    known[char] = escaped(char)
    return known[char]
  end,
})

local function quoted(text)
  charge(#text / 8)
  return '"' .. gsub(text, '[\0-\31"\\]', ESCAPES) .. '"'
end

local function digits(number)
  if number % 1 == 0 and number > -LARGEST_SMALL and number < LARGEST_SMALL then
    return format("%d", number)
  end
  local is_whole = number % 1 == 0 and math.abs(number) <= LARGEST_WHOLE
  return format(is_whole and "%.0f" or "%.17g", number + 0)
end

local function number_text(number)
  if number ~= number then return '{"[number]":"nan"}' end
  if number == math.huge then return '{"[number]":"inf"}' end
  if number == -math.huge then return '{"[number]":"-inf"}' end
  return digits(number)
end

local function key_text(key)
  local kind = type(key)
  if kind == "string" then return quoted(string.byte(key) == 91 and "[" .. key or key) end
  if kind == "boolean" then return '"[' .. tostring(key) .. ']"' end
  if kind == "number" and math.abs(key) ~= math.huge then return '"[' .. digits(key) .. ']"' end
  error("such a key cannot be stored or sent", 0)
end

-- Each writes after `parts[at]`, and gives the last place that it filled.
local write

-- Fields have plain names, and their order means nothing to the host.
local function write_object(class, data, parts, at, depth)
  parts[at + 1], at = '{"[type]":"' .. class .. '"', at + 1
  for field, value in next, data do
    parts[at + 1] = ',"' .. field .. '":'
    at = write(value, parts, at + 1, depth)
  end
  parts[at + 1] = "}"
  return at + 1
end

local function write_table(value, parts, at, depth)
  if depth > DEEPEST then error("a table holds itself, or is nested too deeply", 0) end
  local class = class_of(value)
  if class then return write_object(class, objects.data(value), parts, at, depth + 1) end
  value = master_of(value) or copies.open(value)
  local length = keys.sequence_length(value)
  if length == 0 then
    parts[at + 1] = "{}"
    return at + 1
  end
  local sorted = not length and keys.sorted(value)
  for place = 1, length or #sorted do
    local key = place
    if length then
      parts[at + 1] = place == 1 and "[" or ","
    else
      key = sorted[place]
      parts[at + 1] = (place == 1 and "{" or ",") .. key_text(key) .. ":"
    end
    at = write(rawget(value, key), parts, at + 1, depth + 1)
  end
  parts[at + 1] = length and "]" or "}"
  return at + 1
end

function write(value, parts, at, depth)
  local kind = type(value)
  if kind == "table" then return write_table(value, parts, at, depth) end
  if kind == "function" then error("a function cannot be stored or sent", 0) end
  parts[at + 1] = kind == "string" and quoted(value)
    or kind == "number" and number_text(value)
    or kind == "boolean" and (value and "true" or "false")
    or "null"
  return at + 1
end

return {
  encode = function(value)
    if value == nil then return "null" end
    local parts = {}
    write(value, parts, 0, 1)
    return table.concat(parts)
  end,
}
