#!/usr/bin/env bash
# etcd and the Kubernetes control plane, from conda-forge, for scripts/control-plane.js.
set -euo pipefail
prefix=${BOLLARD_KUBE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/bollard/kube}
if [[ -x $prefix/bin/kube-apiserver && -x $prefix/bin/kube-controller-manager && -x $prefix/bin/etcd ]]; then exit 0; fi
if ! command -v micromamba >/dev/null; then
  echo "Install micromamba, or put etcd, kube-apiserver and kube-controller-manager in $prefix/bin." >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  kubernetes-server=1.34 kubernetes-client=1.34 etcd
