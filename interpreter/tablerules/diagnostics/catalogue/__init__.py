"""Every kind of finding with its mend, one module for each stage that reports them."""
