-- An Argo CD health check for any Claim or XR whose Composition ends with function-feedback.
-- It uses no Lua library, as Argo CD loads few by default.

-- The health of an edit for which no evidence can come. Write "Healthy" to accept such edits.
local UNVERIFIED = "Degraded"

local metadata = obj.metadata or {}
local spec = obj.spec or {}
local status = obj.status or {}
local feedback = status.feedback
local generation = metadata.generation or 0

local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end

local function health(value, message)
  return { status = value, message = message }
end

-- An edit holds the counters of both Claim and XR, and the uid of the Claim if there is one.
local function isPresent(edit)
  if edit == nil then
    return false
  end
  if spec.claimRef ~= nil then
    return (edit.compositeGeneration or 0) >= generation
  end
  return (edit.uid or metadata.uid) == metadata.uid and (edit.claimGeneration or edit.compositeGeneration or 0) >= generation
end

-- In these three cases Crossplane leaves the report as it was.
if (metadata.annotations or {})["crossplane.io/paused"] == "true" then
  return health("Suspended", "Paused by the crossplane.io/paused annotation")
end
local synced = conditions.Synced or {}
if synced.status == "False" and synced.reason ~= "ReconcilePaused" and (synced.observedGeneration or generation) >= generation then
  -- Crossplane v2 says this for a moment after an edit of the Composition.
  local revision = ((spec.crossplane or spec).compositionRevisionRef or {}).name or ""
  local unchecked = "selected CompositionRevision " .. revision .. " does not have a valid function pipeline: pipeline status unknown"
  return health(synced.message == unchecked and "Progressing" or "Degraded", synced.message or synced.reason)
end
local reason = (conditions.Applied or {}).reason
if reason == "FatalError" or reason == "InvalidInput" or (reason == "ResponseTooLarge" and (feedback or {}).reason ~= reason) then
  return health("Degraded", "The Composition's pipeline fails; see the XR's Synced condition")
end

if feedback == nil then
  local configured = conditions.FeedbackConfigured or {}
  if configured.status == "False" then
    return health("Degraded", configured.message)
  end
  return health("Progressing", "Waiting for function-feedback's first report")
end

if feedback.phase == "Applied" and isPresent(feedback.applied) then
  return health("Healthy", feedback.summary)
end
if feedback.phase == "Applied" or not isPresent(feedback.observed) then
  return health("Progressing", "Waiting for Crossplane to report on generation " .. generation)
end

local byPhase = { Failed = "Degraded", Paused = "Suspended", Unverified = UNVERIFIED }
return health(byPhase[feedback.phase] or "Progressing", feedback.message or feedback.summary)
