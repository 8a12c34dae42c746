from regviz.ui.start_page import show_start

show_start()
