def texts(driver):
    return [widget.text for widget in driver.widgets() if hasattr(widget, "text")]


def touch(driver, *points_mm):
    view = driver.shell.screen.view
    driver.until(lambda: not view.gliding, "the view")
    driver.drag([view.to_screen(point) for point in points_mm])
