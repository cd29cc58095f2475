project(app C)
