import { FEEDBACK, TEMPLATING } from './crossplane.ts';
import type { Manifest } from './kube.ts';

export const feedbackStep = (input?: Manifest): Manifest => ({
  step: 'feedback',
  functionRef: { name: FEEDBACK },
  input: input && { apiVersion: 'feedback.fn.crossplane.io/v1beta1', kind: 'Input', ...input },
});

/** In the template, `$xr` is the observed XR, and `$ready` tells by name whether a composed resource is Ready. */
export const templateStep = (template: string, step = 'compose'): Manifest => ({
  step,
  functionRef: { name: TEMPLATING },
  input: {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template: PRELUDE + template },
  },
});

const PRELUDE = `
{{- $xr := .observed.composite.resource }}
{{- $ready := dict }}
{{- range $name, $composed := .observed.resources }}
{{- $_ := set $ready $name (getResourceCondition "Ready" $composed).Status }}
{{- end }}`;

/** The annotations that name a composed resource and pass on its readiness. `name` is a template expression. */
export const named = (name: string) => `
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: {{ ${name} }}
    gotemplating.fn.crossplane.io/ready: "{{ if eq (toString (get $ready ${name})) "True" }}True{{ else }}False{{ end }}"`;

const INSTANCE = `
---
apiVersion: sim{{ if $xr.metadata.namespace }}.m{{ end }}.example.org/v1
kind: Instance
metadata:`;

/** `instance` follows the spec. Beside it stand `spec.replicas` (by default one) resources that no edit changes. */
export const databaseTemplate = (engineVersion = '16') => `${INSTANCE}${named('"instance"')}
spec:
  forProvider:
    engineVersion: "${engineVersion}"
    size: {{ $xr.spec.size }}
    storage: {{ $xr.spec.storage | default 20 }}
    {{- with $xr.spec.description }}
    description: {{ . }}
    {{- end }}
{{- range $index := until (int (dig "spec" "replicas" 1 $xr)) }}
{{- $name := printf "replica-%d" $index }}${INSTANCE}${named('$name')}
spec:
  forProvider:
    size: tiny
{{- end }}`;
