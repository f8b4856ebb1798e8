"""Readers that turn documents into blocks of prose, each with its place."""

from cvtutor.claims.documents.blocks import Block
from cvtutor.claims.documents.folders import documents_in
from cvtutor.claims.documents.formats import read_blocks

__all__ = ["Block", "documents_in", "read_blocks"]
