# Keeps two fresh servers ready.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: wingmate
spec:
  fleetName: wingmate
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
