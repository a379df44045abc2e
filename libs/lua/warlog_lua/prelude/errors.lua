-- Saying where in a script something went wrong.
local budget = require("budget")

local OUT_OF_MEMORY = "not enough memory"
local TOO_MUCH_MEMORY = "it ran out of memory"
local FRAMES_SHOWN = 20

local errors = {}

local function script_frames(thread, most)
  local frames = {}
  -- Looking a frame up costs as much as its depth, and a script's first is never far down.
  for level = 0, 200 do
    local info = debug.getinfo(thread, level, "Sln")
    if not info or #frames == most then break end
    if string.byte(info.source) == string.byte("@") then
      local file = string.sub(info.source, 2)
      frames[#frames + 1] = { file = file, line = info.currentline, name = info.name }
    elseif #frames > 0 then
      -- What the host calls a script's function means nothing to its author.
      frames[#frames].name = nil
    end
  end
  return frames
end

-- The line of the script that called the host.
function errors.here()
  local frame = script_frames(coroutine.running(), 1)[1]
  return frame and { file = frame.file, line = frame.line } or {}
end

local function without_host_place(message) return (string.gsub(message, "^%[host%]:%d+: ", "")) end

-- What `pcall` may hand to a script.
function errors.caught(problem)
  if problem == OUT_OF_MEMORY then budget.stop(TOO_MUCH_MEMORY) end
  budget.check()
  return type(problem) == "string" and without_host_place(problem) or problem
end

-- The latest error whose place is not on the stack.
local placed

function errors.raise_syntax_error(file, problem)
  if problem == OUT_OF_MEMORY then error(problem, 0) end
  local line, message = string.match(problem, "^.-:(%d+): (.*)$")
  placed = { problem = problem, file = file, line = tonumber(line), message = message }
  error(problem, 0)
end

-- What the host calls later. One that cannot be called fails only then, but names this line.
function errors.callback(value, what)
  if not value or type(value) == "function" then return value or nil end
  local place = errors.here()
  place.problem = what .. " must be a function, not a " .. type(value)
  return function()
    placed = place
    error(place.problem, 0)
  end
end

local function text_of(problem)
  if problem == OUT_OF_MEMORY then return TOO_MUCH_MEMORY end
  if type(problem) ~= "string" and type(problem) ~= "number" then
    return "an error was raised with a " .. type(problem) .. " value"
  end
  local message = without_host_place(string.sub(problem, 1, 2000))
  return string.match(message, "^[^\n]-%.lua:%d+: (.*)$") or message
end

-- `error` with a level names a frame further down.
local function frame_named_in(problem, frames)
  for _, frame in ipairs(type(problem) == "string" and frames or {}) do
    local prefix = frame.file .. ":" .. frame.line .. ":"
    if string.sub(problem, 1, #prefix) == prefix then return frame end
  end
end

function errors.explain(thread, problem)
  local frames, lines = script_frames(thread, FRAMES_SHOWN), {}
  for at, frame in ipairs(frames) do
    lines[at] = frame.file .. ":" .. frame.line .. (frame.name and ": in " .. frame.name or "")
  end
  local is_placed = placed and placed.problem == problem
  local place = is_placed and placed or frame_named_in(problem, frames) or frames[1] or {}
  return {
    message = place.message or text_of(problem),
    file = place.file,
    line = place.line,
    traceback = table.concat(lines, "\n"),
  }
end

return errors
