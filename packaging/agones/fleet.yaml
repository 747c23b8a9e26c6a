# Pods on every node share it, so it needs a storage class with ReadWriteMany that user 7460 can write
# to. Add storageClassName if the default isn't one. `kubectl delete fleet wingmate` leaves it alone.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: wingmate
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 10Gi }
---
# Needs Agones 1.41 or later, where counters are on by default.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: wingmate
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7460
          protocol: UDP
      # The server drains on SIGTERM. With the default, Never, no node could be drained or scaled down.
      eviction:
        safe: Always
      # The server pings every two seconds.
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      # Rooms that are open or reserved. The server keeps both numbers up to date.
      counters:
        rooms:
          count: 0
          capacity: 64
      template:
        spec:
          # Longer than --grace-seconds.
          terminationGracePeriodSeconds: 90
          securityContext:
            fsGroup: 7460
            # Otherwise each new pod would go through every file, and open keys to the group.
            fsGroupChangePolicy: OnRootMismatch
          volumes:
            - { name: data, persistentVolumeClaim: { claimName: wingmate } }
          containers:
            - name: wingmate
              # Build it from the Dockerfile, push it, and give its full name here.
              image: wingmate-server
              env:
                - { name: WINGMATE_AGONES, value: "true" }
                - { name: WINGMATE_BIND, value: "0.0.0.0:7460" }
                - { name: WINGMATE_MAX_ROOMS, value: "64" }
                - { name: WINGMATE_LOG_FORMAT, value: json }
                - { name: POD_NAME, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
              volumeMounts:
                # A folder each, or one pod's invite would admit to them all.
                - { name: data, mountPath: /var/lib/wingmate, subPathExpr: "pods/$(POD_NAME)" }
                # Shared, so that --keep-replays-days reaches those of pods that have gone.
                - { name: data, mountPath: /var/lib/wingmate/replays, subPath: replays }
              resources:
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 1Gi }
              securityContext:
                allowPrivilegeEscalation: false
