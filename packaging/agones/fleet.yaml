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
          containers:
            - name: wingmate
              # Build it from the Dockerfile, push it, and give its full name here.
              image: wingmate-server
              env:
                - { name: WINGMATE_AGONES, value: "true" }
                - { name: WINGMATE_BIND, value: "0.0.0.0:7460" }
                - { name: WINGMATE_MAX_ROOMS, value: "64" }
                - { name: WINGMATE_LOG_FORMAT, value: json }
              resources:
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 1Gi }
              securityContext:
                allowPrivilegeEscalation: false
