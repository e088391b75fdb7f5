# The service and its workers, on PostgreSQL. docs/service.md says which secrets and snapshots to create first.
apiVersion: v1
kind: Namespace
metadata:
  name: bollard
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: bollard-config
  namespace: bollard
data:
  bollard.yaml: |
    version: 1
    host: 0.0.0.0
    port: 8480
    # Add the name by which API servers and people reach the service.
    allowed_hosts: [bollard, bollard.bollard, bollard.bollard.svc, bollard.bollard.svc.cluster.local]
    tls: { cert: /etc/bollard/tls/tls.crt, key: /etc/bollard/tls/tls.key }
    approvals: /etc/bollard/config/approvals.yaml
    clusters:
      prod: { snapshot: /etc/bollard/snapshots/prod.json }
    alerts:
      targets:
        - { type: webhook, url_env: BOLLARD_ALERT_URL }
    retention_days: 365
  approvals.yaml: |
    approvals: []
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bollard
  namespace: bollard
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: serve }
  template:
    metadata:
      labels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: serve }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: serve }
      containers:
        - name: serve
          image: bollard:0.1.0
          args: [serve, --config, /etc/bollard/config/bollard.yaml, --no-worker]
          envFrom:
            - secretRef: { name: bollard }
          ports:
            - { name: https, containerPort: 8480 }
          startupProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /readyz, port: https, scheme: HTTPS }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/bollard/config, readOnly: true }
            - { name: snapshots, mountPath: /etc/bollard/snapshots, readOnly: true }
            - { name: tls, mountPath: /etc/bollard/tls, readOnly: true }
      volumes:
        - name: config
          configMap: { name: bollard-config }
        - name: snapshots
          configMap: { name: bollard-snapshots }
        - name: tls
          secret: { secretName: bollard-tls }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: bollard-worker
  namespace: bollard
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: bollard:0.1.0
          args: [worker, --host, 0.0.0.0, --port, '8481']
          env:
            - name: BOLLARD_STORE
              valueFrom:
                secretKeyRef: { name: bollard, key: BOLLARD_STORE }
            - name: BOLLARD_READER_TOKEN
              valueFrom:
                secretKeyRef: { name: bollard, key: BOLLARD_READER_TOKEN }
          ports:
            - { name: http, containerPort: 8481 }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 30
            timeoutSeconds: 30
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: bollard
  namespace: bollard
spec:
  selector: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: serve }
  ports:
    - { name: https, port: 443, targetPort: https }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bollard
  namespace: bollard
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: bollard, app.kubernetes.io/component: serve }
