"""What journalists ask, as named SPARQL files. docs/questions.md describes each."""

from fourw_kg.questions.asking import ask
from fourw_kg.questions.registry import QUESTIONS, Parameter, Question, question
from fourw_kg.questions.slips import check, meant

__all__ = ["QUESTIONS", "Parameter", "Question", "ask", "check", "meant", "question"]
