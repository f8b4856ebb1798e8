"""The course's content: its schema, its loader, and the filling of its placeholders."""
