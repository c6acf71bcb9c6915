def pause_between_taps(page):
    """A test taps faster than a person means to, and the page would take that for a double tap."""
    page.wait_for_timeout(450)
