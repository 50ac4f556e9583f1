# Each case is the schema of one status field, with values that the API server takes and values that it refuses.
# `over` is stored first. `newer` marks a rule that only API servers after 1.34 enforce.
# test/e2e/cluster/status-gate.test.ts holds this table to a real kube-apiserver.
- {schema: {type: string}, takes: [a, ""], refuses: [1, true, [a], {a: b}]}
- {schema: {type: integer}, takes: [1, -4, 4294967296], refuses: [1.5, "1", 1e19]}
- {schema: {type: integer, format: int32}, newer: true, takes: [2147483647, -2147483648], refuses: [2147483648, -2147483649]}
- {schema: {type: number}, takes: [1, 1.5], refuses: ["1.5"]}
- {schema: {type: boolean}, takes: [false], refuses: ["true", 0]}
- {schema: {x-kubernetes-int-or-string: true}, takes: [80, http], refuses: [1.5, true, {}]}
- schema: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^\d+(Mi|Gi)$'}
  takes: [3, 3Gi]
  refuses: [3Gb]
- {schema: {type: string, enum: [Gold, Silver]}, takes: [Gold], refuses: [Bronze, gold, ""]}
- {schema: {type: string, enum: [Gold, Silver]}, over: Gold, takes: [Gold, Silver], refuses: [Bronze]}
- {schema: {type: integer, enum: [1, 3]}, takes: [3], refuses: [2]}
- {schema: {type: string, pattern: '^arn:[a-z]+$'}, takes: ["arn:aws"], refuses: [arn, "arn:aws\n"]}
- {schema: {type: string, pattern: b}, takes: [abc], refuses: [ac]}
- {schema: {type: string, pattern: '(?i)^[[:alpha:]]+\z'}, takes: [aB], refuses: [a1]}
- {schema: {type: string, pattern: '^(a+)+$'}, takes: [aaa], refuses: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!]}
- {schema: {type: string, minLength: 2, maxLength: 3}, takes: [ab, 🚀🚀🚀], refuses: [🚀, abcd]}
- {schema: {type: integer, minimum: 1, maximum: 5}, takes: [1, 5], refuses: [0, 6]}
- schema: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: true}
  takes: [0.5]
  refuses: [0, 1]
- {schema: {type: integer, minimum: 0, exclusiveMinimum: false}, takes: [0], refuses: [-1]}
- {schema: {type: integer, multipleOf: 5}, takes: [0, -10], refuses: [7]}
- {schema: {type: number, multipleOf: 0.1}, takes: [0.3, 0.7], refuses: [0.35]}
- {schema: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}, takes: [10.0.0.1, "::1"], refuses: [host]}
- {schema: {type: string, allOf: [{minLength: 2}, {pattern: ^a}]}, takes: [ab], refuses: [a, bb]}
- {schema: {type: string, not: {enum: [root]}}, takes: [app], refuses: [root]}

# Formats
- schema: {type: string, format: date-time}
  takes: ["2026-01-05T10:00:00Z", "2026-01-05t10:00:00.5z", "2026-01-05T10:00:00+99:00"]
  refuses: ["", "2026-01-05", "2026-01-05 10:00:00Z", "2026-01-05T10:00:00", "2026-02-30T10:00:00Z", "2026-01-05T24:00:00Z", "2026-01-05T23:59:60Z", "2026-01-05T10:00:00+0000"]
- {schema: {type: string, format: datetime}, takes: ["2026-01-05T10:00:00Z"], refuses: [now]}
- {schema: {type: string, format: date}, takes: ["2028-02-29", "0000-01-01"], refuses: ["2027-02-29", "2027-1-1", "2027-13-01"]}
- schema: {type: string, format: duration}
  takes: [1h30m, "0", 1.5s, 3 days, 2w, P1D, 5 Minutes, 1.h, 10µs]
  refuses: ["", "5", soon, 3 years, 2 months, h]
- schema: {type: string, format: uri}
  takes: ["https://example.org/a b?c=%", /a/b, "arn:aws:s3:::logs", "postgres://u:p@db:5432/x", "https://[::1]:80", "https://", "*", "//host"]
  refuses: ["", example.org, "https://a b/", "https://host:port/", "https://host/%zz", "a/b:c", "://x", "https://x/\n", "https://{host}/", "https://u p@host"]
- schema: {type: string, format: email}
  takes: [a@example.org, a@b, Ann Lee <a@example.org>, <a@b>, a+b@bücher.example, '"a b"@c', a@b (Ann)]
  refuses: ["", a, a@, "@b", a b@c, a..b@c, a@b@c, "a@b, c@d", a.@b]
- schema: {type: string, format: hostname}
  takes: [db, db.example.org, a-b, 1a.example.org, bücher.example, my-db.example.org]
  refuses: ["", my-db, a_b.example.org, example.org., -a.org, a.b, 10.0.0.1, "db.example.org:5432"]
- schema: {type: string, format: ipv4}
  takes: [10.0.0.1, 010.0.0.01, "::ffff:10.0.0.1"]
  refuses: ["", "10.0.1", 10.0.0.256, "::1", 10.0.0.1/8]
- {schema: {type: string, format: ipv6}, takes: ["::1", "2001:DB8::1", "::ffff:1.2.3.4"], refuses: [10.0.0.1, "fe80::1%eth0", "1::2::3"]}
- {schema: {type: string, format: cidr}, takes: [10.0.0.1/8, "::/0", 010.0.0.0/08], refuses: [10.0.0.0, 10.0.0.0/33, "::/129", /8]}
- schema: {type: string, format: mac}
  takes: ["01:23:45:67:89:ab", 01-23-45-67-89-AB-cd-ef, 0123.4567.89ab]
  refuses: ["01:23:45:67:89", "01:23-45:67:89:ab"]
- schema: {type: string, format: uuid}
  takes: [0b1c2d3e-1111-2222-3333-444455556666, 0B1C2D3E111122223333444455556666]
  refuses: [0b1c2d3e-1111]
- {schema: {type: string, format: uuid3}, takes: [0b1c2d3e-1111-3222-3333-444455556666], refuses: [0b1c2d3e-1111-4222-3333-444455556666]}
- {schema: {type: string, format: uuid4}, takes: [0b1c2d3e-1111-4222-a333-444455556666], refuses: [0b1c2d3e-1111-4222-3333-444455556666]}
- {schema: {type: string, format: uuid5}, takes: [0b1c2d3e-1111-5222-8333-444455556666], refuses: [0b1c2d3e-1111-4222-8333-444455556666]}
- {schema: {type: string, format: byte}, takes: [aGk=, aGlp, aA==], refuses: ["", aGk, a-_=, a===]}
- {schema: {type: string, format: bsonobjectid}, takes: [507f1f77bcf86cd799439011], refuses: [507f]}
- {schema: {type: string, format: isbn}, takes: [0-306-40615-2, 978 0 306 40615 7], refuses: [0-306-40615-3]}
- {schema: {type: string, format: isbn10}, takes: [080442957X], refuses: ["9780306406157"]}
- {schema: {type: string, format: isbn13}, takes: ["9780306406157"], refuses: ["9780306406158"]}
- {schema: {type: string, format: creditcard}, takes: [4111 1111 1111 1111, "378282246310005"], refuses: ["4111111111111112"]}
- {schema: {type: string, format: ssn}, takes: [000-00-0000], refuses: ["000000000"]}
- {schema: {type: string, format: hexcolor}, takes: ["#fA0", ffaa00], refuses: ["#ffaa"]}
- {schema: {type: string, format: rgbcolor}, takes: ["rgb(0, 105,255)"], refuses: ["rgb(0,0,256)", "rgb(01,0,0)"]}
- {schema: {type: string, format: k8s-short-name}, newer: true, takes: [a-1], refuses: [A, a.b]}
- {schema: {type: string, format: k8s-long-name}, newer: true, takes: [a.b-1], refuses: [a..b]}
- {schema: {type: string, format: password}, takes: [""], refuses: []}
- {schema: {type: string, format: url}, takes: [no format that Kubernetes knows], refuses: []}

# Maps
- schema: &endpoint {type: object, required: [host], properties: {host: {type: string}, port: {type: integer, minimum: 1}}}
  takes: [{host: a}, {host: a, port: 1}]
  refuses: [{}, {port: 1}, {host: a, port: 0}, {host: 1}, {host: a, zone: b}, a]
- {schema: *endpoint, over: {host: a, port: 1}, takes: [{host: b}], refuses: [{port: 2}, {}, {host: 1, port: 2}]}
- schema: {type: object, required: [constructor], properties: {constructor: {type: string}}}
  takes: [{constructor: a}]
  refuses: [{}]
- schema: &defaulted {type: object, required: [port], properties: {host: {type: string}, port: {type: integer, default: 80}}}
  takes: [{}, {host: a}]
  refuses: [{port: a}]
- {schema: *defaulted, over: {}, takes: [{}, {host: a}], refuses: []}
- schema: {type: object, additionalProperties: {type: string, maxLength: 2}, minProperties: 1, maxProperties: 2}
  takes: [{a: b}]
  refuses: [{}, {a: bcd}, {a: 1}, {a: b, c: d, e: f}]
- schema: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {id: {type: string}}}
  takes: [{any: [1, null, {a: b}]}]
  refuses: [{id: 1}, [a]]
- {schema: {x-kubernetes-preserve-unknown-fields: true}, takes: [1, [null], {a: b}], refuses: []}
- schema: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
  takes: [{a: x}]
  refuses: [{}, {a: x, b: y}]
- schema: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
  takes: [{apiVersion: v1, kind: Note, metadata: {name: a}, data: b}, {data: b}]
  refuses: [{other: b}]
- schema: {type: object, required: [a], properties: {a: {type: string, nullable: true}}}
  takes: [{a: null}]
  refuses: [{}]

# What server-side apply refuses for having been emptied
- {schema: {type: object, properties: {keyId: {type: string}}}, over: {keyId: a}, takes: [{keyId: b}], refuses: [{}]}
- {schema: {type: object, additionalProperties: {type: string}}, over: {a: b}, takes: [{c: d}], refuses: [{}]}
- schema: {type: object, properties: {a: {type: object, properties: {b: {type: string}}}}}
  over: {a: {b: c}}
  takes: []
  refuses: [{a: {}}, {}]
- schema: {type: object, additionalProperties: {type: object, properties: {b: {type: string}}}}
  over: {a: {b: c}, d: {b: c}}
  takes: [{d: {b: c}}]
  refuses: [{a: {}, d: {b: c}}]
- {schema: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}, over: {a: b}, takes: [{}], refuses: []}
- {schema: {type: object, nullable: true, additionalProperties: {type: string}}, over: {a: b}, takes: [{}], refuses: []}
- {schema: {type: array, items: {type: string}}, over: [a], takes: [[]], refuses: []}
- {schema: {type: array, items: {type: string}, x-kubernetes-list-type: set}, over: [a], takes: [[b], []], refuses: []}

# Lists
- {schema: {type: array, items: {type: string}, minItems: 1, maxItems: 2}, takes: [[a, a]], refuses: [[], [a, b, c], [1], [a, null], a]}
- {schema: {type: array, items: {type: string, nullable: true}}, takes: [[a, null]], refuses: []}
- {schema: {type: array, items: {type: string, nullable: true, enum: [a]}}, takes: [[a]], refuses: [[null]]}
- {schema: {type: array, items: {type: string, default: a}}, takes: [[null]], refuses: []}
- {schema: {type: array, items: *endpoint}, takes: [[{host: a}]], refuses: [[{host: a}, {}], [{host: a, port: x}], [null]]}
- {schema: {type: array, items: {type: array, items: {type: integer}}}, takes: [[[1], []]], refuses: [[[1], [a]], [1]]}
- {schema: {type: array, items: {type: string}, x-kubernetes-list-type: set}, takes: [[a, b], []], refuses: [[a, b, a], [null]]}
- schema: &ports
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port]
      properties:
        port: {type: integer}
        protocol: {type: string, default: TCP}
        id: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self == oldSelf}]}
        tags: {type: object, additionalProperties: {type: string}}
    maxItems: 9
  takes: [[{port: 53}, {port: 53, protocol: UDP}]]
  refuses: [[{port: 53}, {port: 53, protocol: TCP}], [{port: 1, id: a}, {port: 1, id: b}], [{protocol: UDP}]]
- schema: *ports
  over: [{port: 1, id: a, tags: {a: b}}]
  takes: [[{port: 2, id: b}, {port: 1, id: a}], []]
  refuses: [[{port: 1, id: b}], [{port: 1, id: a, tags: {}}]]

# x-kubernetes-validations
- {schema: {type: string, x-kubernetes-validations: [{rule: self.startsWith("db-")}]}, takes: [db-1], refuses: [web-1]}
- {schema: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}, takes: [a], refuses: []}
- {schema: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}, over: a, takes: [a], refuses: [b]}
- schema: {type: integer, x-kubernetes-validations: [{rule: oldSelf.hasValue() || self == 1, optionalOldSelf: true}]}
  takes: [1]
  refuses: [2]
- schema:
    type: object
    properties: {min: {type: integer}, max-size: {type: integer, default: 9}, namespace: {type: string}}
    x-kubernetes-validations: [{rule: self.min <= self.max__dash__size}, {rule: "!has(self.__namespace__) || self.min > 1"}]
  takes: [{min: 1}, {min: 2, namespace: a}]
  refuses: [{min: 10}, {min: 2, max-size: 1}, {}, {min: 1, namespace: a}]
- {schema: {type: number, x-kubernetes-validations: [{rule: self / 2.0 > 1.2}]}, takes: [3], refuses: [2]}
- schema: {type: string, format: date-time, x-kubernetes-validations: [{rule: self >= oldSelf}]}
  over: "2026-01-05T10:00:00Z"
  takes: ["2026-01-05T09:00:00-02:00"]
  refuses: ["2026-01-05T11:00:00+02:00"]
- {schema: {type: string, format: duration, x-kubernetes-validations: [{rule: self < duration("1h")}]}, takes: [59m], refuses: [61m]}
- schema: {type: array, items: {type: string}, x-kubernetes-list-type: set, x-kubernetes-validations: [{rule: self == oldSelf}]}
  over: [a, b]
  takes: [[b, a]]
  refuses: [[a]]
- schema: {type: array, maxItems: 9, items: {type: integer}, x-kubernetes-validations: [{rule: "self.all(n, n > 0)"}]}
  takes: [[1, 2]]
  refuses: [[1, 0]]
