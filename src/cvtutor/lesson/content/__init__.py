"""The course's content: its schema, its loader, and the templates in its text."""

from cvtutor.lesson.content.load import (
    check_everything,
    check_plan,
    default_plan,
    every_step,
    outline,
    plan,
    plan_names,
    reference,
    reports,
    step,
    study_notes,
    title,
    unchecked_step,
)

__all__ = [
    "check_everything",
    "check_plan",
    "default_plan",
    "every_step",
    "outline",
    "plan",
    "plan_names",
    "reference",
    "reports",
    "step",
    "study_notes",
    "title",
    "unchecked_step",
]
