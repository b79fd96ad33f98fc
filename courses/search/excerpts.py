from courses.search.results import Excerpt


def choose_excerpts(question, ranked, around):
    best = ranked[0].quote
    return [Excerpt(best, (*around.with_lead_in(best), *around.introduced_by(best)[:5]))]
