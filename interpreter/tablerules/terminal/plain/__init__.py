"""Line-by-line play, for screen readers, scripts and pipes. It prints no colours."""
