"""A served page's kernel starts with nothing that the page can't use."""

from jupyter_client.manager import KernelManager

from ikyd.serving.kernels import OurPython


def test_a_kernel_runs_code_and_has_loaded_no_debugger():
    manager = KernelManager(kernel_spec_manager=OurPython())
    manager.start_kernel()
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        asked = {"has_debugger": "'pydevd' in __import__('sys').modules"}
        reply = client.execute("", user_expressions=asked, reply=True, timeout=60)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["user_expressions"]["has_debugger"]["data"] == {"text/plain": "False"}
