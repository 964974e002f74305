name: Kubernetes
families: go
recognised: { modules: k8s.io sigs.k8s.io }
conventions:
  may_call:
    - { kinds: method, names: "DeepCopy* GetObjectKind Reconcile Default Validate{Create,Update,Delete} Hub Convert{To,From} NeedLeaderElection" }
