recorded: 2027-01-02
next_review: 2027-07-01
segments:
  - id: segment-network
    name: Food banks in the network
    description: Staffed by volunteers, with some roles that need training.
    personas: [persona-coordinator, persona-volunteer]
    size_low: 41
    size_high: 60
    claims: [claim-phone-round]
needs:
  - id: need-keep-volunteers
    statement: Keep the willing few from burning out.
    segments: [segment-network]
    claims: [claim-asked-too-often]
  - id: need-short-notice
    statement: Fill a vacancy at short notice without chasing people.
    segments: [segment-network]
    claims: [claim-phone-round]
capabilities:
  - id: capability-asks
    name: Asks people directly
    needs: [need-short-notice]
  - id: capability-spreads
    name: Spreads the asking
    needs: [need-keep-volunteers]
competitors:
  - id: competitor-phone
    name: Phone and group chat
    description: Free and familiar, and all of it is the coordinator's work.
    segments: [segment-network]
    ratings:
      - capability: capability-asks
        level: partial
        claims: [claim-phone-round]
      - capability: capability-spreads
        level: absent
        claims: [claim-asked-too-often]
  - id: competitor-rota-apps
    name: Rota apps
    description: List open shifts for volunteers who think to look.
    segments: [segment-network]
    ratings:
      - capability: capability-asks
        level: absent
        claims: [claim-apps-wait]
      - capability: capability-spreads
        level: partial
        claims: [claim-apps-wait]
claims:
  - id: claim-apps-wait
    statement: 19 of the network's 60 food banks use a rota app that only lists open shifts.
    basis: sourced
    sources: [source-survey]
  - id: claim-asked-too-often
    statement: Being asked too often is the commonest reason volunteers give for leaving.
    basis: sourced
    sources: [source-survey]
  - id: claim-phone-round
    statement: 41 of the network's 60 food banks find cover by phone or group chat.
    basis: sourced
    sources: [source-survey]
sources:
  - id: source-survey
    title: The network's volunteer survey
    address: https://example.org/network/volunteer-survey
    accessed: 2027-01-02
opportunities:
  - id: opportunity-fair-asking
    statement: Nothing in use both does the asking and shares it out fairly.
    needs: [need-keep-volunteers, need-short-notice]
    claims: [claim-apps-wait, claim-asked-too-often]
