import { fileURLToPath } from 'node:url';
import type { GoProgram } from './go.ts';

const NO_NEBIUS = {
  'no-nebius/go.mod': 'module github.com/nebius/gosdk\ngo 1.27\n',
  'no-nebius/auth/auth.go': `package auth

type BearerToken struct{ Token string }

func NewPrivateKeyParser(...any) any { return nil }
`,
  'no-nebius/sdk.go': `package gosdk

import (
	"context"
	"errors"

	"github.com/nebius/gosdk/auth"
)

type SDK interface {
	BearerToken(context.Context) (auth.BearerToken, error)
}

func New(...any) (SDK, error)      { return nil, errors.New("built without Nebius") }
func WithCredentials(any) any      { return nil }
func ServiceAccountReader(any) any { return nil }
`,
};

export const PROVIDER_KUBERNETES: GoProgram = {
  name: 'provider-kubernetes',
  module: 'github.com/crossplane-contrib/provider-kubernetes',
  version: 'v1.4.1',
  main: 'cmd/provider',
  // The releases that follow the prereleases which it asks for.
  pins: ['github.com/crossplane/crossplane-runtime/v2@v2.5.0', 'github.com/crossplane/crossplane/apis/v2@v2.5.0'],
  // It uses this SDK only to log in to that cloud.
  replace: { 'github.com/nebius/gosdk': './no-nebius' },
  files: NO_NEBIUS,
};

export const PROVIDER_HELM: GoProgram = {
  name: 'provider-helm',
  module: 'github.com/crossplane-contrib/provider-helm',
  version: 'v0.17.0-rc.0',
  main: 'cmd/provider',
  // As in its own go.mod, whose replacements do not hold for a module that requires it.
  replace: { 'github.com/Azure/kubelogin': 'github.com/upbound/kubelogin@v0.0.34-hotfix.1' },
};

export const PROVIDER_SQL: GoProgram = {
  name: 'provider-sql',
  module: 'github.com/crossplane-contrib/provider-sql',
  version: 'v0.16.0',
  main: 'cmd/provider',
};

const fluxController = (name: string): GoProgram => ({
  name,
  module: `github.com/fluxcd/${name}`,
  version: 'v1.10.3',
  pins: [`github.com/fluxcd/${name}/api@v1.10.3`],
  // As in its own go.mod.
  replace: {
    'github.com/opencontainers/go-digest': 'github.com/opencontainers/go-digest@v1.0.1-0.20220411205349-bde1400a84be',
    'sigs.k8s.io/kustomize/api': 'sigs.k8s.io/kustomize/api@v0.21.1',
    'sigs.k8s.io/kustomize/kyaml': 'sigs.k8s.io/kustomize/kyaml@v0.21.1',
  },
});

export const KUSTOMIZE_CONTROLLER = fluxController('kustomize-controller');
export const SOURCE_CONTROLLER = fluxController('source-controller');

export const UPJET_PROVIDER = fileURLToPath(new URL('../../test/providers/upjet-provider', import.meta.url));
