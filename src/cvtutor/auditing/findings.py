from cvtutor.studies.own_data.stored import findings_of

Findings = findings_of
