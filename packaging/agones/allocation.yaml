# kubectl create -f allocation.yaml -o jsonpath='{.status.metadata.annotations.agones\.dev/sdk-invite}'
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # A server in use that still has rooms to spare, or else a fresh one. Ten, since anyone who has its
  # invite can open a room without an allocation.
  selectors:
    - matchLabels:
        agones.dev/fleet: wingmate
      gameServerState: Allocated
      counters:
        rooms:
          minAvailable: 10
    - matchLabels:
        agones.dev/fleet: wingmate
      gameServerState: Ready
  # Reserves a room. The server gives it back if none is opened within two minutes.
  counters:
    rooms:
      action: Increment
      amount: 1
