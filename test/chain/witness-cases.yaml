# Model-written edits of managed resources. Adding one needs no code.
#
# `from` and `to` are spec.forProvider. `shown` is status.atProvider before the edit, `during` while the update runs
# (the same as `shown` unless given) and `after` once it is done. `meanwhile` is the phase at `during`, Progressing unless
# given; at `after` it is Applied. With no `after`, atProvider never shows the edit and `meanwhile` is final.
# The provider reports no observedGeneration, so only witnesses can give a verdict.
- why: a number is mirrored
  from: {capacity: 5}
  to: {capacity: 50}
  shown: {capacity: 5, arn: a}
  after: {capacity: 50, arn: a}
- why: a flag that is switched off vanishes, but an empty atProvider shows nothing
  from: {public: true}
  to: {public: false}
  shown: {public: true}
  during: {}
  after: {id: a}
- why: a flag that is switched on appears
  from: {public: false, size: s}
  to: {public: true, size: s}
  shown: {public: false, size: s}
  after: {public: true, size: s}
- why: a field that is set for the first time replaces the cloud's default
  from: {size: s}
  to: {size: s, window: sun}
  shown: {size: s, window: tue}
  after: {size: s, window: sun}
- why: a field that is pinned to what the cloud has already needs no wait
  from: {size: s}
  to: {size: s, window: tue}
  shown: {size: s, window: tue}
  meanwhile: Applied
- why: a pinned field does not vouch for one that never shows
  from: {userData: a}
  to: {userData: b, window: tue}
  shown: {window: tue}
  meanwhile: Unverified
- why: a mirrored field vouches for one that never shows
  from: {size: s, userData: a}
  to: {size: m, userData: b}
  shown: {size: s}
  after: {size: m}
- why: every changed field has to show
  from: {size: s, disk: 10}
  to: {size: m, disk: 20}
  shown: {size: s, disk: 10}
  during: {size: m, disk: 10}
  after: {size: m, disk: 20}
- why: versions that are equal as numbers are different releases
  from: {version: "1.3"}
  to: {version: "1.30"}
  shown: {version: "1.3"}
  after: {version: "1.30"}
- why: the cloud completes a version
  from: {version: "7"}
  to: {version: "8"}
  shown: {version: 7.4.2}
  after: {version: 8.0.1}
- why: a version that is only loosened may never move
  from: {version: "7.4"}
  to: {version: "7"}
  shown: {version: "7.4"}
  meanwhile: Unverified
- why: a disk that has outgrown the new size will not shrink
  from: {disk: 20}
  to: {disk: 30}
  shown: {disk: 64}
  meanwhile: Unverified
- why: a disk that has grown by itself can still be made larger
  from: {disk: 20}
  to: {disk: 100}
  shown: {disk: 64}
  after: {disk: 100}
- why: the requested version is echoed before it runs
  from: {kubernetesVersion: "1.31"}
  to: {kubernetesVersion: "1.32"}
  shown: {kubernetesVersion: "1.31", currentKubernetesVersion: 1.31.4}
  during: {kubernetesVersion: "1.32", currentKubernetesVersion: 1.31.4}
  after: {kubernetesVersion: "1.32", currentKubernetesVersion: 1.32.1}
- why: the value is echoed while the state says that it is not in effect
  from: {nodeType: s}
  to: {nodeType: m}
  shown: {nodeType: s, clusterStatus: available}
  during: {nodeType: m, clusterStatus: modifying}
  after: {nodeType: m, clusterStatus: available}
- why: the first label makes the map appear
  from: {size: s}
  to: {size: s, labels: {team: blue}}
  shown: {size: s}
  after: {size: s, labels: {team: blue}}
- why: a key with dots is added to a map
  from: {labels: {team: blue}}
  to: {labels: {team: blue, example.org/tier: gold}}
  shown: {labels: {team: blue, managed: "yes"}}
  after: {labels: {team: blue, managed: "yes", example.org/tier: gold}}
- why: an entry that is removed from a map may linger, so it is not waited for
  meanwhile: Unverified
  from: {environment: [{variables: {A: "1", B: "2"}}]}
  to: {environment: [{variables: {A: "1"}}]}
  shown: {environment: [{variables: {A: "1", B: "2"}}]}
  after: {environment: [{variables: {A: "1"}}]}
- why: a field that is no longer set keeps its value in the cloud
  from: {size: s, window: sun}
  to: {size: s}
  shown: {size: s, window: sun}
  meanwhile: Unverified
- why: a deleted AWS tag may linger, and the tag that replaces it vouches for it
  apiVersion: ec2.aws.upbound.io/v1beta1
  from: {tags: {old: x}}
  to: {tags: {new: x}}
  shown: {tags: {old: x}}
  after: {tags: {old: x, new: x}}
- why: a block is a list of one on one side and an object on the other
  from: {backup: {days: 1}}
  to: {backup: {days: 7}}
  shown: {backup: [{days: 1, at: "03:00"}]}
  after: {backup: [{days: 7, at: "03:00"}]}
- why: a set that is merely shuffled has not changed
  from: {zones: [a, b]}
  to: {zones: [a, b, c]}
  shown: {zones: [a, b]}
  during: {zones: [b, a]}
  after: {zones: [c, a, b]}
- why: a list is emptied
  from: {zones: [a], size: s}
  to: {zones: [], size: s}
  shown: {zones: [a], size: s}
  after: {size: s}
- why: what the cloud computes for an item is no sign of the change
  from: {pools: [{name: a, nodes: 1}, {name: b, nodes: 1}]}
  to: {pools: [{name: a, nodes: 1}, {name: b, nodes: 3}]}
  shown: {pools: [{name: a, nodes: 1, etag: e1}, {name: b, nodes: 1, etag: e1}]}
  during: {pools: [{name: a, nodes: 1, etag: e1}, {name: b, nodes: 1, etag: e2}]}
  after: {pools: [{name: b, nodes: 3, etag: e3}, {name: a, nodes: 1, etag: e1}]}
- why: a list that is only reordered is not a set
  from: {ciphers: [x, y]}
  to: {ciphers: [y, x]}
  shown: {ciphers: [x, y]}
  after: {ciphers: [y, x]}
- why: a set that the cloud sorts will not show a new order
  from: {groups: [b, c, a]}
  to: {groups: [c, b, a]}
  shown: {groups: [a, b, c]}
  meanwhile: Unverified
- why: only the case changes, and the cloud keeps case
  from: {description: draft}
  to: {description: Draft}
  shown: {description: draft}
  after: {description: Draft}
- why: only the case changes, and the cloud folds it
  from: {window: "Sun:03:00"}
  to: {window: "SUN:03:00"}
  shown: {window: "sun:03:00"}
  meanwhile: Unverified
- why: a document that is only reformatted has not changed
  from: {policy: '{"a":1,"b":2}'}
  to: {policy: '{ "b": 2, "a": 1 }'}
  shown: {policy: '{"a":1,"b":2}'}
  meanwhile: Applied
- why: a key that is removed from a document looks like an added default
  from: {policy: '{"Effect":"Allow","Condition":{"ip":"a"}}'}
  to: {policy: '{"Effect":"Allow"}'}
  shown: {policy: '{"Condition":{"ip":"a"},"Effect":"Allow"}'}
  during: {policy: '{"Effect": "Allow", "Condition": {"ip": "a"}}'}
  after: {policy: '{"Effect":"Allow"}'}
- why: the cloud reports the new value in its own words
  from: {key: alias/one}
  to: {key: alias/two}
  shown: {key: "arn:key/111"}
  after: {key: "arn:key/222"}
- why: a value that goes missing for a moment has not changed
  from: {size: s}
  to: {size: m}
  shown: {size: s, id: a}
  during: {id: a}
  after: {size: m, id: a}
- why: a masked value never moves
  from: {token: a}
  to: {token: b}
  shown: {token: "****"}
  meanwhile: Unverified
- why: keys that JavaScript objects have of their own are keys like any other
  from: {labels: {constructor: a, __proto__: a}}
  to: {labels: {constructor: b, __proto__: b}}
  shown: {labels: {constructor: a, __proto__: a}}
  during: {labels: {constructor: b, __proto__: a}}
  after: {labels: {constructor: b, __proto__: b}}
- why: a Release shows new values only by its revision
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: Release
  from: {wait: true, values: {replicas: 4}}
  to: {wait: true, values: {replicas: 2}}
  shown: {state: deployed, revision: 2}
  after: {state: deployed, revision: 3}
- why: a Release that is rolled back has a new revision, but not the new version
  apiVersion: helm.crossplane.io/v1beta1
  kind: Release
  from: {wait: true, chart: {name: c, version: 1.0.0}}
  to: {wait: true, chart: {name: c, version: 2.0.0}}
  shown: {state: deployed, revision: 2, version: 1.0.0}
  during: {state: deployed, revision: 4, version: 1.0.0}
  after: {state: deployed, revision: 5, version: 2.0.0}
- why: a provider that mirrors the other fields will show a new one too
  from: {size: s}
  to: {size: s, keyId: k}
  shown: {size: s}
  after: {size: s, keyId: k}
- why: an Upjet provider will show the first field that is set
  apiVersion: s3.aws.upbound.io/v1beta1
  from: {region: r}
  to: {region: r, versioning: {enabled: true}}
  shown: {arn: a}
  after: {arn: a, versioning: {enabled: true}}
- why: a new field that only steers the provider is not waited for
  from: {size: s}
  to: {size: s, skipFinalSnapshot: true}
  shown: {size: s}
  meanwhile: Unverified
- why: a zero that was left out counts once its new value appears
  from: {retention: 0}
  to: {retention: 7}
  shown: {id: a}
  meanwhile: Unverified
  after: {id: a, retention: 7}
- why: a count that is still climbing has not arrived
  from: {nodes: 3}
  to: {nodes: 10}
  shown: {nodes: 3}
  during: {nodes: 6}
  after: {nodes: 10}
- why: a write-only field of a list's item never shows
  from: {users: [{name: a, word: x}, {name: b, word: x}]}
  to: {users: [{name: a, word: y}, {name: b, word: x}]}
  shown: {users: [{name: a}, {name: b}]}
  meanwhile: Unverified
- why: a document that is only reshuffled still has the key that was removed
  from: {policy: '{"Action":["a","b"],"Condition":{"account":"1"}}'}
  to: {policy: '{"Action":["a","b"]}'}
  shown: {policy: '{"Action":["a","b"],"Condition":{"account":"arn:1"}}'}
  during: {policy: '{"Action":["b","a"],"Condition":{"account":"arn:1"}}'}
  after: {policy: '{"Action":["b","a"]}'}
- why: ids are a set, even where the old order happens to show
  from: {subnetIds: [a, b]}
  to: {subnetIds: [b, a]}
  shown: {subnetIds: [a, b]}
  meanwhile: Unverified
- why: a duration that is only respelled may never move
  from: {period: 3600s}
  to: {period: 1h}
  shown: {period: 3600s}
  meanwhile: Unverified
- why: a blank proves nothing
  from: {class: db.t3.small}
  to: {class: db.r6.large}
  shown: {class: db.t3.small}
  during: {class: ""}
  after: {class: db.r6.large}
- why: a third value proves nothing where the old one was mirrored to the letter
  from: {class: db.t3.small}
  to: {class: db.r6.large}
  shown: {class: db.t3.small}
  during: {class: db.t3.micro}
  after: {class: db.r6.large}
- why: a third value in a list proves nothing either
  from: {rules: [{port: 80}, {port: 81}]}
  to: {rules: [{port: 80}, {port: 82}]}
  shown: {rules: [{port: 80}, {port: 81}]}
  during: {rules: [{port: 80}]}
  after: {rules: [{port: 82, id: b}, {port: 80, id: a}]}
- why: a cloud that respelled the old value may respell the new one
  from: {plan: small}
  to: {plan: large}
  shown: {plan: general_small_v2}
  after: {plan: general_large_v2}
- why: a spelling with none of the words that were asked for cannot be told from a drift
  from: {plan: small}
  to: {plan: large}
  shown: {plan: S1}
  during: {plan: L4}
  meanwhile: Unverified
- why: a name may come back as the ARN that it is a part of
  from: {key: "arn:aws:kms:eu-north-1:1:key/first"}
  to: {key: second}
  shown: {key: "arn:aws:kms:eu-north-1:1:key/first"}
  during: {key: "arn:aws:kms:eu-north-1:1:key/second-best"}
  after: {key: "arn:aws:kms:eu-north-1:1:key/second"}
- why: stars that the user wrote are a value
  from: {source: "*"}
  to: {source: 10.0.0.0/8}
  shown: {source: "*"}
  after: {source: 10.0.0.0/8}
