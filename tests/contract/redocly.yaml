extends: [recommended-strict]
rules:
  info-license: off # The reference states no licence of its own.
