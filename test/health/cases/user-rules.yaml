why: alwaysHealthy outranks any status
healthy: "True"
reason: Exists
rules:
  - alwaysHealthy: true
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "False", reason: Failed}
---
why: the first match wins
healthy: "False"
reason: Unhealthy
rules:
  - {match: {kind: Gadget}, alwaysHealthy: true}
  - {match: {name: "res*"}, singleConditionType: Issued}
  - alwaysHealthy: true
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Issued, status: "False"}
---
why: the one condition is True
healthy: "True"
reason: Signed
rules:
  - singleConditionType: Issued
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Issued, status: "True", reason: Signed}
      - {type: Ready, status: "False", reason: Failed}
---
why: the one condition is absent
healthy: Unknown
reason: NotReady
rules:
  - singleConditionType: Issued
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Ready, status: "True"}
---
why: its False is about an earlier edit
healthy: Unknown
reason: NotObserved
rules:
  - singleConditionType: Issued
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example, generation: 2}
  status:
    conditions:
      - {type: Issued, status: "False", observedGeneration: 1}
---
why: all healthy matchers hold, and numbers compare as text
healthy: "True"
reason: Healthy
rules:
  - multiMatch:
      healthy:
        matchConditions: [{type: Up, status: "True"}]
        matchFields: [{path: status.shards, values: ["3"]}]
      unhealthy:
        matchConditions: [{type: Up, status: "False", reason: "Bad*"}]
        matchFields: [{path: status.fault, operator: Exists, messagePath: status.fault.text}]
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    shards: 3
    conditions:
      - {type: Up, status: "True"}
---
why: one healthy matcher does not hold
healthy: Unknown
reason: NotReady
rules:
  - multiMatch:
      healthy:
        matchConditions: [{type: Up, status: "True"}]
        matchFields: [{path: status.shards, values: ["3"]}]
      unhealthy:
        matchConditions: [{type: Up, status: "False", reason: "Bad*"}]
        matchFields: [{path: status.fault, operator: Exists, messagePath: status.fault.text}]
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    shards: 2
    conditions:
      - {type: Up, status: "True"}
---
why: any unhealthy match wins, with its message
healthy: "False"
reason: Unhealthy
quote: split brain
rules:
  - multiMatch:
      healthy:
        matchConditions: [{type: Up, status: "True"}]
        matchFields: [{path: status.shards, values: ["3"]}]
      unhealthy:
        matchConditions: [{type: Up, status: "False", reason: "Bad*"}]
        matchFields: [{path: status.fault, operator: Exists, messagePath: status.fault.text}]
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    shards: 3
    fault: {text: split brain}
    conditions:
      - {type: Up, status: "True"}
---
why: the reason matches
healthy: "False"
reason: BadDisk
rules:
  - multiMatch:
      healthy:
        matchConditions: [{type: Up, status: "True"}]
        matchFields: [{path: status.shards, values: ["3"]}]
      unhealthy:
        matchConditions: [{type: Up, status: "False", reason: "Bad*"}]
        matchFields: [{path: status.fault, operator: Exists, messagePath: status.fault.text}]
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Up, status: "False", reason: BadDisk}
---
why: the reason does not match
healthy: Unknown
reason: Booting
rules:
  - multiMatch:
      healthy:
        matchConditions: [{type: Up, status: "True"}]
        matchFields: [{path: status.shards, values: ["3"]}]
      unhealthy:
        matchConditions: [{type: Up, status: "False", reason: "Bad*"}]
        matchFields: [{path: status.fault, operator: Exists, messagePath: status.fault.text}]
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    conditions:
      - {type: Up, status: "False", reason: Booting}
---
why: a field that is not there yet is not NotIn
healthy: Unknown
reason: NotReady
rules:
  - multiMatch: {healthy: {matchFields: [{path: status.mode, operator: NotIn, values: [Down]}]}}
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
---
why: a rule that only says what is unhealthy leaves the rest to the built-in rules
healthy: "True"
reason: Ready
rules:
  - multiMatch: {unhealthy: {matchFields: [{path: status.owner, operator: DoesNotExist}]}}
object:
  apiVersion: example.org/v1
  kind: Widget
  metadata: {name: example}
  status:
    owner: a
    conditions:
      - {type: Ready, status: "True"}
