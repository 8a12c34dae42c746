"""The app as its users meet it: timed in headless Chromium, beside the stock baseline."""
