-- The string library, charged by size, with MoonSharp's additions and without addresses.
local charge = require("budget").charge
local errors = require("errors")
local host = require("host")
local metamethod = require("metatables").method

local byte, find, format, gmatch = string.byte, string.find, string.format, string.gmatch
local gsub, lower, match, rep = string.gsub, string.lower, string.match, string.rep
local reverse, sub, upper = string.reverse, string.sub, string.upper

local BYTES_COPIED, BYTES_SEARCHED = 16, 256 -- For the price of one instruction.
local SLOW_MATCH_STEPS = 1e8

local names, name_count = setmetatable({}, { __mode = "k" }), 0

local function to_text(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then
    -- The sign of a NaN depends on the processor, and MoonSharp shows none on a zero.
    return value ~= value and "NaN" or value == 0 and "0" or tostring(value)
  end
  local own = metamethod(value, "__tostring")
  if own then
    local text = own(value)
    if type(text) == "string" or type(text) == "number" then return to_text(text) end
    error("'__tostring' must return a string", 0)
  end
  if not names[value] then
    name_count = name_count + 1
    names[value] = format("%s: %08X", kind, name_count)
  end
  return names[value]
end

local function size(text) return type(text) == "string" and #text or 0 end

local function paid(text, ...)
  charge(size(text) / BYTES_COPIED)
  return text, ...
end

local function done(...)
  host.ask("lingers_at")
  return ...
end

local function as_is(...) return ... end

-- No hook interrupts a match. So before one that may take long, the host is told the line.
local function searching(text, pattern)
  local length = size(text)
  charge(length / BYTES_SEARCHED)
  if size(pattern) < 4 then return as_is end
  local _, repeats = gsub(pattern, "[*+?-]", "")
  if math.max(2, length) ^ (repeats + 1) < SLOW_MATCH_STEPS then return as_is end
  local place = errors.here()
  host.ask("lingers_at", place.file, place.line)
  return done
end

local library = { char = string.char, len = string.len }

function library.byte(text, first, last)
  if last then
    charge(math.min(size(text), math.abs((tonumber(last) or 0) - (tonumber(first) or 1))))
  end
  return byte(text, first, last)
end

function library.sub(text, first, last) return paid(sub(text, first or 1, last)) end
function library.lower(text) return paid(lower(text)) end
function library.upper(text) return paid(upper(text)) end
function library.reverse(text) return paid(reverse(text)) end

function library.rep(text, times, separator)
  local count = tonumber(times)
  if count and count > 0 then charge(count / BYTES_COPIED) end
  return paid(rep(text, times, separator))
end

function library.format(pattern, ...)
  local values = table.pack(...)
  for at = 1, values.n do
    local kind = type(values[at])
    if kind == "table" or kind == "function" then values[at] = to_text(values[at]) end
    if values[at] ~= values[at] then values[at] = math.abs(values[at]) end -- Drops a NaN's sign.
  end
  return paid(format(pattern, table.unpack(values, 1, values.n)))
end

function library.find(text, pattern, from, is_plain)
  return searching(text, not is_plain and pattern)(find(text, pattern, from, is_plain))
end

function library.match(text, pattern, from)
  return searching(text, pattern)(match(text, pattern, from))
end

function library.gsub(text, pattern, replacement, most)
  return paid(searching(text, pattern)(gsub(text, pattern, replacement, most)))
end

function library.gmatch(text, pattern)
  local step = gmatch(text, pattern)
  local finish = searching(text, pattern)
  if finish == as_is then return step end
  finish()
  return function() return searching(text, pattern)(step()) end
end

function library.contains(text, part)
  return text ~= nil and part ~= nil and library.find(text, part, 1, true) ~= nil
end

function library.startsWith(text, part)
  return text ~= nil and part ~= nil and sub(text, 1, string.len(part)) == tostring(part)
end

function library.endsWith(text, part)
  if text == nil or part == nil then return false end
  return part == "" or sub(text, -string.len(part)) == tostring(part)
end

return { library = library, to_text = to_text }
