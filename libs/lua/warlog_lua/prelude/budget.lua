-- Counting instructions. Once a script is stopped, nothing that it does lets it go on.
local STRIDE = 1000
local CALL_COST = 100

local budget = {}
local allowed, left, stop_reason = 0, math.huge, nil

function budget.stop(reason)
  stop_reason = stop_reason or reason
  error(stop_reason, 0)
end

function budget.check()
  if stop_reason then error(stop_reason, 0) end
end

-- For work that is done in C or in Python, where no instruction is counted.
local function charge(instructions)
  left = left - instructions
  if left < 0 then budget.stop(string.format("it ran for more than %d instructions", allowed)) end
end
budget.charge = charge

local function on_stride() charge(STRIDE) end

function budget.watch(thread, instructions)
  if instructions then
    allowed, left, stop_reason = instructions, instructions, nil
  end
  left = left - CALL_COST
  debug.sethook(thread, on_stride, "", STRIDE)
end

-- For the host's own work, such as copying the map in or explaining a failure.
function budget.for_free(work, ...)
  local before = left
  left = math.huge
  local is_fine, result = pcall(work, ...)
  left = before
  if not is_fine then error(result, 0) end
  return result
end

return budget
