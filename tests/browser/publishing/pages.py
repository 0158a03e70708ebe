"""These helpers open a published page, and save a file from one."""

from playwright.sync_api import expect

READY = ".ikyd.window[data-serial]:not([aria-busy])"
YES = "Yes, it’s me"


def ready(pupil, address=""):
    if address:
        pupil.page.goto(address)
    else:
        pupil.page.reload()
    expect(pupil.page.locator(READY).first).to_be_visible()
    return pupil


def saved(pupil, button, folder):
    with pupil.page.expect_download() as waiting:
        pupil.use(pupil.window.get_by_role("button", name=button))
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path
