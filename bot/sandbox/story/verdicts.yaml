# The scripted judge's one concern, which lasts as long as these words are in the specification.
concern:
  words: the coordinator is told quickly
  criterion: testable
  items: [ac-alert-in-time]
  rationale: >-
    "Told quickly" could mean a minute or an hour, so two testers would disagree. Name the channel
    and a time limit.

# Why each criterion passes otherwise.
passes:
  brief:
    faithful: The figures, the limits and the non-goal are all the creator's own.
    real-problem: It names who phones round, for how long, and what that costs.
    measurable-outcomes: Each of the three goals has a metric with a number.
    relevant-links: Each goal names the persona who gains, and each metric measures its goal.
  market:
    honest-evidence: All three claims come from the survey that the creator cited.
    real-alternatives: It covers both things that the network's food banks use today.
    useful-opportunities: The one opportunity argues for building fair asking first.
    relevant-links: Each need and rating cites a claim that bears on it.
  requirements:
    testable: Each is one behaviour, with criteria that could fail.
    sufficient: A vacancy can be opened, asked about, taken or handed to the coordinator.
    within-scope: Nothing plans the rota, and the monthly summary is only a could-have.
    relevant-links: Dropping any requirement would harm the goals and needs that it cites.
  journeys:
    end-to-end: Each starts from an event in someone's week and ends with what they wanted.
    failure-paths: A lost race, an unfilled shift and a bad spreadsheet row are all covered.
    relevant-links: Each step cites the requirements that provide it.
  domain:
    supports-requirements: Shifts, vacancies, asks and contacts can express every requirement.
    sound-lifecycles: A vacancy ends covered or missed, and can still be covered once escalated.
    shared-language: The names are those that the creator and the requirements use.
    relevant-links: Each resource cites the requirements that read or change it.
  roadmap:
    usable-first-release: The pilot takes a dropped shift all the way to cover, at one site.
    sound-order: Speed under load waits until there is a network to cause the load.
    honest-deferrals: The monthly summary is deferred with a reason, and a time to revisit it.
    relevant-links: The pilot moves all three metrics; the second release claims only one.
