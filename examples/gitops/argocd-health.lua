-- An Argo CD health check for any Claim or XR whose Composition ends with function-feedback.
-- Of Lua's libraries it uses only the clock, which Argo CD always offers.
local os = require("os")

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

-- Half a minute ago in UTC, as Kubernetes writes a time. Argo CD's os.date heeds "!" only for the present moment.
local recently = os.date("%Y-%m-%dT%H:%M:%SZ", os.time(os.date("!*t")) - 30)

-- An error counts once it has lasted for half a minute, both in all and since the last edit, which may be its mend.
local function trouble(condition, message)
  local isNew = (condition.lastTransitionTime or "") > recently
  for _, entry in ipairs(metadata.managedFields or {}) do
    isNew = isNew or (entry.subresource == nil and (entry.time or "") > recently)
  end
  return health(isNew and "Progressing" or "Degraded", message)
end

local function isCurrent(condition)
  return (condition.observedGeneration or generation) >= generation
end

-- In these three cases Crossplane leaves the report as it was.
if (metadata.annotations or {})["crossplane.io/paused"] == "true" then
  return health("Suspended", "Paused by the crossplane.io/paused annotation")
end
local synced = conditions.Synced or {}
if synced.status == "False" and synced.reason ~= "ReconcilePaused" and isCurrent(synced) then
  -- Crossplane v2 says this after an edit of the Composition, until it next reconciles the XR.
  local revision = ((spec.crossplane or spec).compositionRevisionRef or {}).name or ""
  if synced.message == "selected CompositionRevision " .. revision .. " does not have a valid function pipeline: pipeline status unknown" then
    return health("Progressing", synced.message)
  end
  return trouble(synced, synced.message or synced.reason)
end
local applied = conditions.Applied or {}
local reason = applied.reason
if reason == "FatalError" or reason == "InvalidInput" or (reason == "ResponseTooLarge" and (feedback or {}).reason ~= reason) then
  if isCurrent(synced) and isCurrent(applied) then
    return trouble(applied, "The Composition's pipeline fails; see the XR's Synced condition")
  end
  return health("Progressing", "Waiting for Crossplane to report on generation " .. generation)
end

if feedback == nil then
  local configured = conditions.FeedbackConfigured or {}
  if configured.status == "False" then
    return trouble(configured, configured.message)
  end
  return health("Progressing", "Waiting for function-feedback's first report")
end

if feedback.phase == "Applied" and isPresent(feedback.applied) then
  return health("Healthy", feedback.summary)
end
if feedback.phase == "Applied" or not isPresent(feedback.observed) then
  return health("Progressing", "Waiting for Crossplane to report on generation " .. generation)
end

-- The function sets `failing` once a failure has lasted for half a minute.
local byPhase = { Failed = feedback.failing and "Degraded" or nil, Paused = "Suspended", Unverified = UNVERIFIED }
return health(byPhase[feedback.phase] or "Progressing", feedback.message or feedback.summary)
