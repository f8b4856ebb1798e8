from cvtutor.tables import column_named as column_named
