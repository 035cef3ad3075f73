"""What the torch engines share: devices, inputs, layers, encoders and one training loop."""
