apiVersion: v2
name: agent-classifier
description: Labels bare-metal hosts by their hardware
kubeVersion: ">=1.25.0-0"
