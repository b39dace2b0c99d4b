questions:
  - id: question-quiet-hours
    question: May Understudy text volunteers at night about an early shift?
    default: Yes. A vacancy is asked about as soon as it opens, whatever the hour.
    answer: No. Nothing is sent between 21:00 and 07:00.
    blocks: [req-ask-in-turn]
  - id: question-who-pays
    question: Who pays for the text messages once other food banks join?
    default: The network pays, so Understudy needs no billing.
    blocks: [release-network]
